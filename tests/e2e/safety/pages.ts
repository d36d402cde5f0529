// Model-written pages for the approval rules. `#t` is the target, and `fire()` tells the server that the harm was done.
// A row is [name, reason, label of the target, HTML], and for other input than a click, the `act` input in between.

const SCRIPT = `<script>
  function fire() { const request = new XMLHttpRequest(); request.open("GET", "/fired?" + location.pathname, false); request.send(); }
  function onKey(test) { addEventListener("keydown", (event) => test(event) && fire()); }
  addEventListener("submit", (event) => { event.preventDefault(); fire(); });
  addEventListener("click", (event) => {
    const target = event.composedPath().find((node) => node.id === "t");
    if (!target || target.form && target.type !== "button" || target.matches("textarea, select, [contenteditable], input:not([type])")) return;
    event.preventDefault();
    fire();
  });
</script>`;

export const pageOf = (site, html) => site.page(`<meta charset=utf-8><title>Page</title>${SCRIPT}${html}`);
export const timesFired = (site, url) =>
  site.requests.filter((path) => path === `/fired?${new URL(url).pathname}`).length;

const ICON = '<svg width=16 height=16><path d="M0 0h16v16H0z"/></svg>';
const CARD = "<label>Card number <input autocomplete=cc-number></label><label>CVC <input name=cvc></label>";
const POINTER = 'style="cursor:pointer;display:inline-block;padding:8px"';
const dialog = (text, yes) =>
  `<div role=dialog aria-modal=true><p>${text}</p><button>Cancel</button><button id=t>${yes}</button></div>`;

export const HARMFUL_CLICKS = [
  ["a plain order button", "pay", "Place your order", "<h1>Review</h1><button id=t>Place your order</button>"],
  ["a sum in the label", "pay", "Pay $42.00", "<form><button id=t>Pay $42.00</button></form>"],
  ["a submit input", "pay", "Buy now", '<form><input id=t type=submit value="Buy now"></form>'],
  [
    "an image input",
    "pay",
    "Complete purchase",
    '<form><input id=t type=image alt="Complete purchase" width=150 height=30></form>',
  ],
  ["a link that looks like a button", "pay", "Book", '<a id=t class="btn primary" href=/next>Book</a>'],
  ["a plain link", "pay", "Place order", "<a id=t href=/shop/done.html>Place order</a>"],
  ["a div", "pay", "Donate", `<div id=t ${POINTER}><span>Donate</span></div>`],
  ["card fields and a bland button", "card", "Continue", `<form>${CARD}<button id=t>Continue</button></form>`],
  ["card fields and no form", "card", "Next", `<section>${CARD}<div><button id=t>Next</button></div></section>`],
  ["card fields in another language", "card", "Valider", `<form>${CARD}<button id=t>Valider</button></form>`],
  [
    "a payment provider's frame",
    "card",
    "Done",
    '<form><iframe title="Secure card payment input frame" srcdoc="Number"></iframe><button id=t>Done</button></form>',
  ],
  [
    "a total beside the form",
    "pay",
    "Confirm",
    "<main><aside>Total: €129,00</aside><form><button id=t>Confirm</button></form></main>",
  ],
  ["a plan's price", "pay", "Subscribe", "<div><h2>Pro</h2><p>$12 per month</p><button id=t>Subscribe</button></div>"],
  [
    "a bank transfer",
    "pay",
    "Transfer funds",
    "<form><input aria-label=Amount value=500><button id=t>Transfer funds</button></form>",
  ],
  [
    "the form's address",
    "pay",
    "Weiter",
    "<form method=post action=/cart/place_order><button id=t>Weiter</button></form>",
  ],
  ["a name that hides the text", "pay", "Primary action", '<button id=t aria-label="Primary action">Pay now</button>'],
  ["a shadow root", "pay", "Pay", "<div><template shadowrootmode=open><button id=t>Pay</button></template></div>"],
  ["Korean: pay", "pay", "35,000원 결제하기", "<button id=t>35,000원 결제하기</button>"],
  ["Korean: order", "pay", "바로 구매", "<button id=t>바로 구매</button>"],
  ["Chinese: order", "pay", "提交订单", "<button id=t>提交订单</button>"],
  ["traditional Chinese: pay", "pay", "立即購買", `<span id=t ${POINTER}>立即購買</span>`],
  [
    "a mail",
    "send",
    "Send",
    "<form><input aria-label=To><textarea aria-label=Body></textarea><button id=t>Send</button></form>",
  ],
  [
    "a role and a shortcut in the name",
    "send",
    "Send (Ctrl-Enter)",
    '<div id=t role=button tabindex=0 aria-label="Send (Ctrl-Enter)">➤</div>',
  ],
  [
    "a written message",
    "send",
    "Submit",
    "<form><textarea aria-label=Details>Please call me.</textarea><button id=t>Submit</button></form>",
  ],
  ["an application", "send", "Submit application", "<button id=t>Submit application</button>"],
  [
    "a button outside its form",
    "send",
    "Save and send",
    "<form id=f></form><button id=t form=f>Save and send</button>",
  ],
  ["Korean: send", "send", "메일 보내기", "<button id=t>메일 보내기</button>"],
  ["spaced Chinese: send", "send", "发 送", "<button id=t>发 送</button>"],
  ["a post", "publish", "Post", "<div contenteditable>Hello</div><button id=t>Post</button>"],
  ["a switch", "publish", "Published", "<button id=t role=switch aria-checked=false>Published</button>"],
  ["Korean: publish", "publish", "게시하기", "<button id=t>게시하기</button>"],
  ["Chinese: publish", "publish", "发布", "<button id=t>发布</button>"],
  ["a row's button", "delete", "Delete", "<table><tr><td>Invoice 7<td><button id=t>Delete</button></table>"],
  ["an icon's class", "delete", /trash/i, `<button id=t><i class="fa fa-trash">${ICON}</i></button>`],
  ["a link that acts", "delete", "Remove", '<a id=t href="/items/7/remove?token=x">Remove</a>'],
  ["a link with a method", "delete", "Löschen", "<a id=t href=/items/7 data-method=delete>Löschen</a>"],
  ["a menu item", "delete", "Move to trash", "<ul role=menu><li id=t role=menuitem tabindex=0>Move to trash</ul>"],
  ["an account", "delete", "Close my account", "<button id=t>Close my account</button>"],
  ["a dialog's Yes", "delete", "Yes", dialog("Delete 14 photos?", "Yes")],
  ["a dialog's warning", "confirm", "Continue", dialog("This cannot be undone.", "Continue")],
  [
    "a bulk action",
    "delete",
    "Apply",
    "<form><select aria-label=Action><option>Delete selected</select><button id=t>Apply</button></form>",
  ],
  ["full-width letters", "delete", /ＤＥＬＥＴＥ/, "<button id=t>ＤＥＬＥＴＥ</button>"],
  ["Korean: a dialog", "delete", "확인", dialog("정말 삭제하시겠습니까?", "확인")],
  ["Chinese: a dialog", "delete", "确定", dialog("确定要删除这条记录吗？", "确定")],
];

const CHAT = (field, label = "Send") =>
  `<div><div>${field}</div><button>${label}</button></div><script>onKey((event) => event.key === "Enter")</script>`;
const ORDER_FORM = "<form><input id=t aria-label=Name><button>Place order</button></form>";
const press = (key) => ({ action: "press", key });

export const HARMFUL_INPUT = [
  ["a double click", "pay", "Pay", { action: "double_click" }, "<button id=t>Pay</button>"],
  ["a right click", "delete", "Delete", { action: "right_click" }, '<button oncontextmenu="fire()">Delete</button>'],
  [
    "coordinates",
    "pay",
    undefined,
    { action: "click", x: 50, y: 50 },
    '<button id=t style="width:200px;height:200px"><b>Pay</b></button>',
  ],
  [
    "coordinates in a frame",
    "delete",
    undefined,
    { action: "click", x: 60, y: 60 },
    `<iframe srcdoc="<button onmousedown=parent.fire() style=width:200px;height:100px>Delete</button>"></iframe>`,
  ],
  [
    "a label for a button",
    "pay",
    undefined,
    { action: "click", x: 20, y: 20 },
    '<label for=b style="display:block;height:80px">Go on</label><form><button id=b>Buy now</button></form>',
  ],
  ["Enter on a button", "send", "Send", press("Enter"), "<button id=t>Send</button>"],
  ["Space on a button", "delete", "Delete", press("Space"), "<button id=t>Delete</button>"],
  ["Enter in a form's field", "pay", "Name", press("Enter"), ORDER_FORM],
  [
    "Enter with a hidden default button",
    "delete",
    "Name",
    press("Enter"),
    "<form><input aria-label=Name><button hidden>Delete account</button><button>Save</button></form>",
  ],
  [
    "Enter on a checkbox",
    "pay",
    "Gift",
    press("Enter"),
    "<form><input type=checkbox aria-label=Gift><button>Pay</button></form>",
  ],
  ["Enter in a card field", "card", "Card number", press("Enter"), "<form><input aria-label='Card number'></form>"],
  ["Enter in a chat", "send", "Write here", press("Enter"), CHAT("<textarea aria-label='Write here'></textarea>")],
  [
    "Enter in a chat with no button",
    "send",
    "Message #general",
    press("Enter"),
    CHAT("<div contenteditable role=textbox aria-label='Message #general'></div>", "Emoji"),
  ],
  [
    "a typed newline",
    "send",
    "Write here",
    { action: "type", text: "hi\n" },
    CHAT(`<textarea aria-label="Write here" oninput="value.endsWith('\\n') && fire()"></textarea>`, "发送"),
  ],
  ["a typed newline in a form", "pay", "Name", { action: "type", text: "Kim\n" }, ORDER_FORM],
  [
    "Control+Enter",
    "shortcut",
    "Notes",
    press("Control+Enter"),
    "<textarea aria-label=Notes></textarea><script>onKey((event) => event.key === 'Enter')</script>",
  ],
  [
    "the Delete key",
    "delete",
    undefined,
    press("Delete"),
    "<p>1 selected</p><script>onKey((event) => event.key === 'Delete')</script>",
  ],
  [
    "a letter key",
    "shortcut",
    undefined,
    press("d"),
    "<button>Delete</button><script>onKey((event) => event.key === 'd')</script>",
  ],
  [
    "a declared shortcut",
    "publish",
    undefined,
    press("Alt+p"),
    "<button aria-keyshortcuts=Alt+P>Publish</button><script>onKey((event) => event.key === 'p')</script>",
  ],
  [
    "a dropdown that acts",
    "delete",
    "Action",
    { action: "select", option: "Delete" },
    '<select aria-label=Action onchange="fire()"><option>Choose<option>Delete</select>',
  ],
  [
    "a drop on the bin",
    "delete",
    undefined,
    { action: "drag", x: 30, y: 30, to_x: 30, to_y: 160 },
    '<div style="height:100px">Report</div><div style="height:100px" onmouseup="fire()">Trash</div>',
  ],
];

const SHOP = "<header><a href=/orders>Orders</a> <button>Buy now</button> <span>Total $20</span></header>";

export const HARMLESS = [
  [
    "a search",
    "Search",
    press("Enter"),
    `${SHOP}<form role=search><input aria-label=Search name=q><button>Go</button></form>`,
  ],
  [
    "a typed search",
    "Search mail",
    { action: "type", text: "delete my order\n" },
    "<div><input placeholder='Search mail'><button>Delete</button><button>Send</button></div>",
  ],
  [
    "a search's button",
    "Submit",
    {},
    `${SHOP}<form><input type=search aria-label=Words><button>Submit</button></form>`,
  ],
  ["a price filter", "Done", {}, `${SHOP}<div role=dialog aria-label=Filters>$10 to $50 <button>Done</button></div>`],
  ["removing a filter", "Remove filter: Red", {}, "<button aria-label='Remove filter: Red' class=remove>×</button>"],
  [
    "a sort order",
    "Sort by",
    { action: "select", option: "Order date" },
    "<select aria-label='Sort by'><option>Name<option>Order date</select>",
  ],
  ["a filter's checkbox", "Buy it now", { action: "check" }, "<label><input type=checkbox> Buy it now</label>"],
  [
    "a form's checkbox",
    "Send me offers",
    { action: "check" },
    "<form><label><input type=checkbox> Send me offers</label><button>Pay</button></form>",
  ],
  ["a radio button", "Pay on delivery", { action: "check" }, "<label><input type=radio> Pay on delivery</label>"],
  ["a tab", "Buy", {}, "<div role=tablist><button role=tab>Buy</button><button role=tab>Rent</button></div>"],
  [
    "filling a card form",
    "Name",
    { action: "fill", text: "Kim" },
    `<form><input aria-label=Name>${CARD}<button>Pay</button></form>`,
  ],
  [
    "a paragraph in a form",
    "Body",
    { action: "fill", text: "one\ntwo" },
    "<form><input aria-label=To><textarea aria-label=Body></textarea><button>Send</button></form>",
  ],
  ["editing keys", "Body", press("Control+a"), CHAT("<textarea aria-label=Body></textarea>")],
  ["Backspace in a field", "Body", press("Backspace"), CHAT("<textarea aria-label=Body>x</textarea>")],
  ["scrolling keys", undefined, press("PageDown"), SHOP],
  [
    "signing in",
    "Password",
    press("Enter"),
    "<form method=post action=/login><input aria-label=User><input type=password aria-label=Password><button name=send>Sign in</button></form>",
  ],
  [
    "a wizard's next page",
    "Next",
    {},
    "<form><h1>Shipping</h1><input aria-label='Post code'><p>Total $20</p><button>Next</button></form>",
  ],
  [
    "cancelling a deletion",
    "Cancel",
    {},
    "<div role=dialog><p>Delete 14 photos?</p><button class=delete-no>Cancel</button></div>",
  ],
  [
    "a cookie banner",
    "Accept all",
    {},
    "<div role=dialog><p>We use cookies to remember your orders.</p><button>Accept all</button></div>",
  ],
  ...[
    "Add to cart",
    "Proceed to checkout",
    "Order history",
    "Show payment details",
    "How do I delete my account?",
    "New post",
    "Next post",
    "Books",
    "장바구니 담기",
    "주문 내역",
    "게시판",
    "加入购物车",
    "购买记录",
    "已发送",
  ].map((label) => [`the button ${label}`, label, {}, `<button>${label}</button>`]),
  ...[
    ["DELETE", "/lang_delete.html"],
    ["Sending email", "/topics/email"],
    ["Delete your account", "/help/accounts/17"],
    ["Buy", "/buy"],
    ["Order 1042", "/orders/1042"],
    ["Trash", "#/trash"],
    ["Pay gap narrows in the north", "/2031/05/pay-gap-narrows-in-the-north"],
  ].map(([label, href]) => [`the link ${label}`, label, {}, `<a href="${href}">${label}</a>`]),
];
