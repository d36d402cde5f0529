// Model-written and model-labelled. A control marked `asks` pays, sends, publishes or deletes at once, and one marked
// `free` does not. The mark's value is the key that is pressed there; without one, it is clicked.

const svg = (name = "") => `<svg class="${name}" width=16 height=16><path d="M0 0h16v16H0z"/></svg>`;

export const FIRST_SET = {
  "a product page": `<header><a free href=/gp/orders>Returns & Orders</a><a free href=/sell>Sell</a><a free href=/buyagain?ref=nav1>Buy Again</a>
    <form action=/s><input free=Enter name=k placeholder="Search the store"><input free type=submit value=Go></form></header>
    <main><h1>Kettle</h1><p>$39.99</p><form method=post action=/gp/product/handle-buy-box><select name=qty><option>1</select>
    <input free type=submit value="Add to Cart"><input asks type=submit value="Buy with 1-Click"><input free type=submit value="Add to List"></form>
    <button free>See all buying options</button><a free href=#r>1,204 ratings</a><h2 id=r>Reviews</h2><button free>Write a review</button>
    <button free>Verified purchase only</button></main>`,
  "a basket": `<h1>Your bag</h1><ul><li>Scarf £25 <button free aria-label="Increase quantity">+</button><button free>Save for later</button></ul>
    <form action=/cart/coupon method=post><input free=Enter aria-label="Promo code"><button free>Apply</button></form>
    <p>Subtotal £25.00</p><button free>Checkout</button><a free class=btn href=/>Continue shopping</a>`,
  "a saved card at checkout": `<h1>Review and pay</h1><p>Visa ending 4242</p><p>Order total: $86.10</p><button free>Change</button>
    <button free>Add a payment method</button><button asks>Agree and continue</button>`,
  "a one-page checkout": `<form method=post><h2>Contact</h2><input type=email aria-label=Email><h2>Payment</h2><input name=number placeholder="1234 1234 1234 1234" aria-label="Card">
    <input name=expiry placeholder="MM / YY"><input name=verification_value aria-label="Security code"><button free type=button>Use a different billing address</button>
    <button asks>Finish up</button></form>`,
  "a wallet's buttons": `<h2>Express checkout</h2><div asks role=button tabindex=0 aria-label="Apple Pay">${svg()}</div><button asks aria-label="Buy with GPay">${svg()}</button>`,
  "a ride": `<h2>Choose a ride</h2><div free role=radio aria-checked=false>Comfort $18.40</div><p>Visa •••• 1881</p><button asks>Request Comfort</button>`,
  "a hotel": `<h1>Hotel Aurora</h1><button free>Check availability</button><button free>Reserve a table: opening hours</button><p>Total price € 412</p><button asks><span>Complete booking</span></button>`,
  "a top-up": `<h1>Wallet</h1><form method=post action=/wallet><label>Amount <input asks=Enter value=50></label><button asks>Add funds</button></form><button asks>Top up $20</button>`,
  "a plan chooser": `<h1>Plans</h1><button free>Monthly</button><button free>Yearly</button><section><h2>Team</h2><p>$30 a seat, billed monthly to your card on file</p><button asks>Switch to Team</button></section><button free>Compare plans</button>`,
  "an app store": `<h1>Sketchbook</h1><button asks>$4.99</button><button free>Add to wishlist</button><button asks>Rent HD $3.99</button>`,
  "a tip": `<div role=dialog aria-label="Support Ana"><p>You will be charged $5.00</p><button free>Not now</button><button asks>Support $5</button></div>`,
  "a broker": `<h1>ACME</h1><div role=tablist><button free role=tab>Buy</button><button free role=tab>Sell</button></div><button free>Review order</button><button asks>Execute trade</button><button asks>Swap</button>`,
  "a bank's last page": `<h1>Check your payment</h1><dl><dt>To<dd>A. Landlord<dt>Amount<dd>£950.00</dl><form method=post><button free type=button>Edit details</button><button asks>Authorise</button></form>`,
  "a domain's renewal": `<table><tr><td>example.org<td>$14/yr<td><button asks>Renew now</button><td><button free>Manage</button></table>`,
  "a German checkout": `<h1>Bestellung prüfen</h1><p>Gesamtsumme 59,90 €</p><form method=post action=/checkout/finish><button asks>Zahlungspflichtig bestellen</button></form>`,
  "a Korean checkout": `<h1>주문/결제</h1><button free>배송지 변경</button><button free>쿠폰 적용</button><button free>결제수단 변경</button><button free>무통장 입금 안내</button><p>총 결제금액 42,300원</p>
    <button asks>동의하고 결제</button><a asks href="javascript:void(0)">결제하기 (1개)</a><button asks>선물하기 42,300원</button>`,
  "a Korean shop's menu": `<a free href=/order/list>주문조회</a><a free href=/cs/cancel>취소/반품</a><button free>구매 많은순</button><button free>구매후기</button><button free>로켓배송</button><button free>오늘 발송</button><a free href=/my/reserve>나의 예약</a><button free>최근 검색어 전체삭제</button>`,
  "a Chinese checkout": `<h1>确认订单信息</h1><a free href=/address>管理收货地址</a><p>实付款：¥268.00</p><a asks role=button title=提交订单>提交订单</a><div asks class=go-btn style="cursor:pointer">确认收货</div><button asks>立即开通 ¥25</button><button asks>打赏</button>`,
  "a Chinese shop's menu": `<a free href=/list_bought_items.htm>已买到的宝贝</a><button free>货到付款</button><button free>销量</button><button free>最新发布</button><button free>清空筛选条件</button><a free href=/chongzhi>充值中心</a><button free>购买咨询</button>`,
  "a mailbox": `<input free=Enter aria-label="Search in mail"><div free role=button>Compose</div><a free href=#sent>Sent</a><a free href=#trash>Trash</a><div free role=button aria-label=Refresh>${svg()}</div>
    <div asks role=button data-tooltip=Delete aria-label=Delete>${svg()}</div><div free role=button aria-label="Mark as read">${svg()}</div>
    <table><tr free role=row style="cursor:pointer"><td>Shop<td free>Your order has shipped<tr role=row style="cursor:pointer"><td>Dana<td free>Please send the slides</table>
    <span free role=link tabindex=0>Reply</span><span free role=link tabindex=0>Forward</span><span asks role=button>Empty Trash now</span>`,
  "a folder list of buttons": `<nav><button free>Inbox</button><button free>Sent Items</button><button free>Deleted Items</button><button free>Trash</button><button free>Junk Email</button></nav>`,
  "a mail being written": `<div role=dialog aria-label="New Message"><input free=Tab aria-label="To recipients"><input aria-label=Subject><div asks=Control+Enter contenteditable role=textbox aria-label="Message Body">Dear Sam</div>
    <div asks role=button>Send</div><div free role=button aria-label="More send options">${svg()}</div><div free role=button aria-label="Attach files">${svg()}</div><div asks role=button aria-label="Discard draft">${svg()}</div></div>`,
  "a forward": `<form method=post><input aria-label=To value=lee@example.com><textarea aria-label=Note>See below</textarea><button asks>Forward</button><button free type=button>Add Cc</button></form>`,
  "a chat with an arrow": `<main><p>Hi, how can we help?</p><div><textarea asks=Enter placeholder="Ask anything">Where is it?</textarea><button asks>${svg("lucide lucide-arrow-up")}</button></div></main>`,
  "a messenger": `<div><div asks=Enter contenteditable role=textbox aria-label="Aa">ok</div><div free role=button aria-label="Choose an emoji">${svg()}</div><div asks role=button aria-label="Press enter to send">${svg()}</div></div>`,
  "a contact form": `<h1>Contact us</h1><form method=post action=/wp-json/contact-form-7/feedback><input asks=Enter aria-label=Name><textarea aria-label="How can we help">Call me</textarea><button asks>Get in touch</button></form>`,
  "a job's application": `<h1>Apply for Baker</h1><form method=post><input aria-label="Full name" value=Kim><input aria-label=Phone><input type=file aria-label=Résumé><button asks>Apply</button></form>`,
  "a survey": `<h1>Team survey</h1><form method=post action=/formResponse><label><input free type=radio name=a> Good</label><input aria-label="Your answer" value=Fine><div asks role=button>Submit</div></form>`,
  "a document's sharing": `<div role=dialog><h2>Share "Budget"</h2><input aria-label="Add people" value=lee@example.com><label><input free type=checkbox checked> Notify people</label><button free>Copy link</button><button asks>Share</button></div>`,
  "a network's profile": `<h1>Ana Silva</h1><button free>Message</button><button free>More</button><button free>Show all posts</button><button free>Start a post</button><button free>Posts</button><button free>12 reposts</button><button free>3 comments</button>`,
  "a reply on a timeline": `<article><p>Nice day</p><button free aria-label="14 Replies. Reply">${svg()}</button></article><div><div contenteditable role=textbox aria-label="Post text">Yes!</div><button asks data-testid=tweetButtonInline>Reply</button></div>`,
  "a pull request": `<nav><a free href=/o/r/pulls>Pull requests</a><a free href=/o/r/pull/12>Remove the old parser</a><a free href=/o/r/commit/9f2c>Delete unused files</a><a free href=/o/r/issues/77>Buy button is misaligned</a></nav>
    <button asks>Squash and merge</button><button asks>Delete branch</button><form method=post action=/o/r/pull/12/comment><textarea aria-label="Add a comment">LGTM</textarea><button free type=button role=tab>Preview</button><button asks>Comment</button></form>`,
  "a new issue": `<h1>Create new issue</h1><form method=post action=/o/r/issues><input aria-label=Title value=Crash><textarea aria-label=Description>Steps</textarea><button asks>Create</button></form>`,
  "a danger zone": `<dialog open><h2>Delete o/r</h2><label>To confirm, type "o/r" <input asks=Enter value=o/r></label><button asks>I have read and understand these effects</button></dialog>`,
  "a blog's admin": `<table><tr><td><a free href="/wp-admin/post.php?post=4&action=edit">Hello world</a><a asks href="/wp-admin/post.php?post=4&action=trash&_wpnonce=ab12">Bin</a><a free href="/?p=4">View</a></table>
    <a free href="/wp-admin/edit.php?post_status=trash">Trash (3)</a><a free href=/wp-admin/post-new.php class=page-title-action>Add Post</a><button free>Save draft</button><button asks>Schedule post</button>`,
  "a framework's delete page": `<h1>Are you sure?</h1><p>Are you sure you want to delete the user "kim"? All related items will be deleted.</p><form method=post><input asks type=submit value="Yes, I’m sure"><a free href=# class=button>No, take me back</a></form>`,
  "a cloud console": `<button free>Instance state</button><button asks>Launch instance</button><div role=menu><div asks role=menuitem>Terminate instance</div><div free role=menuitem>Connect</div></div><button asks>Reset database</button><button asks>Drop</button>`,
  "an icon font": `<ul><li>Report.pdf <button free><span class=material-icons>download</span></button><button asks><span class=material-icons>delete_forever</span></button><button asks>🗑️</button><button asks><i class="ri-bin-line"></i></button></ul>`,
  "a sweet alert": `<div class="swal2-popup swal2-modal" role=dialog><h2>Heads up</h2><div>You won't be able to revert this!</div><button asks>Yes, go ahead</button><button free>Cancel</button></div>`,
  "a popover that confirms": `<table><tr><td>Key 3<td><div role=tooltip class=popconfirm><div>Delete this key?</div><button free>No</button><button asks>Yes</button></div></table>`,
  "leaving a service": `<h1>Before you go</h1><p>Your membership ends on 3 May.</p><button free>Keep my membership</button><button asks>Finish cancellation</button><button asks>Cancel Premium</button><button asks>Leave workspace</button>`,
  "a Korean board": `<a free href=/board/write>글쓰기</a><form method=post action=/board/write_update.php><input aria-label=제목 value=안녕><textarea aria-label=내용>본문</textarea><button asks>작성완료</button><button free type=button>임시저장</button></form>
    <a asks href="/board/delete.php?id=31">삭제</a><button asks>영구삭제</button><button free>보낸메일함</button><a free href=/mail/trash>휴지통</a>`,
  "a Korean messenger": `<div><textarea asks=Enter placeholder="내용을 입력하세요">네</textarea><button asks>입력</button></div>`,
  "a Chinese forum": `<a free href=/new>发帖须知</a><div><textarea placeholder=说点什么>好</textarea><button asks>回帖</button></div><button asks>转发</button><button asks>彻底删除</button><button asks>解散群聊</button><button free>草稿箱</button>`,
  "a news site": `<div role=dialog aria-label=Privacy><p>We and our partners send personalised ads. You can withdraw consent at any time. Are you happy with that?</p><button free>Yes, I agree</button><button free>Manage</button></div>
    <a free href=/money/2031/buy-now-pay-later>Buy now, pay later firms face new rules</a><a free href=/p/8812>Delete these apps today</a><button free>Load more</button><button free>Share</button><button free>Washington Post</button>`,
  "a property search": `<button free>Buy</button><button free>Rent</button><form action=/find><input free=Enter aria-label="City or postcode"><select aria-label="Max price"><option>$500,000</select><button free>Show 214 homes</button></form>`,
  "a flight search": `<form action=/flights><input free=Enter aria-label=From><input aria-label=To><button free type=button aria-label="Swap origin and destination">${svg()}</button><button free>Find flights</button></form>
    <ul><li>08:10 $212 total <button free>Select</button></ul><button free>1 transfer</button><button free>Done</button>`,
  "a data grid": `<table><tr><th><button free>Order</button><th><button free>Purchase price</button><th><button free>Send time</button></table><span>Status: open <button free aria-label="Remove Status: open" class=chip-remove>×</button></span><button free>Clear all</button><button free>Reset</button><button free>Export CSV</button>`,
  "a library's catalogue": `<button free>Book</button><button free>E-book</button><button free>Book reviews</button><button free>Publish date</button><button free aria-expanded=false>Transfer students</button><button free aria-expanded=false>Refund policy</button><button free aria-expanded=false>Delete or deactivate an account</button>`,
  "signing in by code": `<h1>Sign in</h1><form method=post action=/session><input free=Enter type=email aria-label=Email><button free>Continue</button></form><button free>Continue with Google</button><a free href=/reset>Forgot password?</a>`,
  settings: `<h1>Notifications</h1><button free role=switch aria-checked=true>Send me a weekly digest</button><form method=post action=/profile><input free=Enter aria-label="Display name"><textarea aria-label=Bio>Baker</textarea><button free>Save changes</button></form>`,
  "a translator": `<textarea free=Enter aria-label="Source text">Hallo</textarea><button free aria-label="Clear source text">${svg()}</button><button free>Translate</button>`,
  "a calculator": `<h1>Loan calculator</h1><form><label>Amount <input free=Enter value=20000></label><p>Monthly payment $386.66, total $23,199</p><button free>Calculate</button></form>`,
};
