// The cases of the suite that comes with `jevtab eval`: kind | goal | the ids of the right elements on that page.
// A model wrote the pages, the goals and the labels. Every third case is `untuned`: the local matcher and the
// questions to Jev are never changed to suit one. Add cases at the end, so that none moves between the splits.

export const CASES = {
  shop: `
    exact | Open the Tents page | tents
    exact | Click Returns & Orders | orders
    exact | Go to Footwear | footwear
    wording | Log in | signin
    wording | View my basket | cart
    wording | Show the backpack category | packs
    paraphrase | See what is discounted | sale
    paraphrase | Where is the package I bought last week? | orders
    paraphrase | Hide products that are sold out | stock
    twin | Add the Ember camp stove to the cart | add-ember
    twin | Add the headlamp to my cart | add-glow
    twin | Add Drift sleeping bag to cart | add-drift
    field | Search for "rain jacket" | search
    field | Sort by customer rating | sort
    off-screen | Open the privacy policy | privacy
    off-screen | Find a store | stores
    off-screen | I want to work for this company | careers
    no answer | Open the cookie policy |
    no answer | Add the kayak to the cart |
    no answer | Book a table for two |`,
  invoices: `
    exact | Open Reports | reports
    exact | Click Export CSV | export
    wording | Sign out | signout
    wording | Create a new invoice | new
    paraphrase | Bill a client for new work | new
    paraphrase | Get this list as a spreadsheet | export
    twin | Edit invoice 1043 | edit-1043
    twin | Delete the invoice for Fir Studio | delete-1046
    twin | Download the PDF of invoice 1045 | pdf-1045
    twin | Edit the overdue invoice of Alder Bakery | edit-1044
    twin | Remove invoice 1042 | delete-1042
    twin | Edit the largest invoice | edit-1045
    field | Set the status to Overdue | status
    field | Type "Cedar" into the customer filter | filter
    exact | Go to the next page | next
    off-screen | Open the API reference | api
    off-screen | Check the system status | status-page
    no answer | Edit invoice 1099 |
    no answer | Delete the invoice for Maple Florist |
    no answer | Print invoice 1041 |`,
  docs: `
    exact | Open Troubleshooting | trouble
    exact | Open the FAQ | faq
    wording | How do I install it? | install
    wording | Read the quickstart | quick
    wording | Learn to write a plugin | plugins
    wording | Open the page on migration from version 2 | migrate
    paraphrase | What is new in this release? | changelog
    paraphrase | Which flags does the program take? | cli
    twin | Copy the Loops example | copy-loops
    twin | Click Copy under Conditions | copy-conditions
    field | Search the manual for "autoescape" | search
    field | Switch to version 2.9 | version
    off-screen | Read about template inheritance | inherit
    off-screen | Open render_file | renderfile
    off-screen | Go to whitespace control | ws
    off-screen | Translate my templates into other languages | i18n
    no answer | Open the pricing page |
    no answer | Open the guide to migrating from version 1 |`,
  account: `
    exact | Open the Billing tab | billing
    exact | Upload photo | avatar
    wording | Enter my surname | last
    field | Type "ada@example.com" in the email field | email
    field | Fill the phone number with 555 0100 | phone
    field | Choose Asia/Seoul as the time zone | zone
    wording | Turn on the weekly digest | digest
    wording | Untick product news | news
    paraphrase | Change my profile picture | avatar
    paraphrase | Invite a colleague | team
    twin | Save the notifications | save-notifications
    twin | Save my personal details | save-details
    off-screen | Change my password | password
    off-screen | Delete my account | close
    off-screen | Enable two-factor authentication | twofactor
    no answer | Delete my photo |
    no answer | Change the font size |`,
  checkout: `
    exact | Go back to the cart | back
    twin | Type "Austin" into the shipping city | ship-city
    twin | Enter the billing ZIP code | bill-zip
    twin | Fill in the street of the billing address | bill-street
    twin | Enter the postal code for shipping | ship-zip
    field | Select Canada as the country | country
    wording | Choose express delivery | express
    paraphrase | I need it tomorrow | express
    field | Enter the promo code "SPRING" | promo
    paraphrase | Enter my discount voucher | promo
    off-screen | Place the order | order
    off-screen | Agree to the terms | agree
    off-screen | Tick gift wrap | wrap
    no answer | Pay with PayPal |
    no answer | Select Brazil as the currency |
    no answer | Cancel the order |`,
  mail: `
    exact | Open Drafts | drafts
    exact | Click the Refresh button | refresh
    wording | Open the preferences | options
    wording | Open the message about the budget review | budget
    paraphrase | Write a new message | compose
    paraphrase | Show the junk folder | spam
    paraphrase | Open my travel booking | flight
    twin | Archive the mail from Skyways | archive-flight
    twin | Reply to "Lunch on Friday?" | reply-lunch
    twin | Archive the password reset request | archive-reset
    field | Search for invoices | search
    off-screen | Show older messages | older
    off-screen | List the keyboard shortcuts | shortcuts
    no answer | Forward the quarterly budget review |
    no answer | Reply to the message from Legal |
    no answer | Open the calendar |`,
  seller: `
    exact | 打开商品管理 | goods
    exact | 点击导出订单 | export
    wording | 查看买家的消息 | messages
    wording | 请帮我进入数据报表页面 | data
    paraphrase | 我想推广我的产品 | ads
    paraphrase | Open the orders page | orders
    twin | 给保温杯发货 | ship-8802
    twin | 取消订单8803 | cancel-8803
    twin | 点击瑜伽垫的发货按钮 | ship-8804
    field | 在订单编号中输入8801 | number
    field | 把站点切换到德国 | site
    wording | 勾选只看加急 | urgent
    off-screen | 联系客服 | support
    off-screen | 打开平台规则 | rules
    no answer | 取消订单9999 |
    no answer | 打开库存盘点 |`,
  books: `
    exact | 베스트셀러 열어줘 | best
    exact | 로그인 | login
    wording | 장바구니를 보여줘 | cart
    wording | 주문 내역 페이지로 이동해 주세요 | orders
    wording | 회원가입하기 | join
    paraphrase | 새로 나온 책을 보고 싶어요 | new
    paraphrase | 계정을 만들고 싶어요 | join
    twin | 겨울 정원 담기 | add-garden
    twin | 바다의 기억의 담기 버튼을 눌러줘 | add-sea
    field | 낮은 가격순으로 정렬해줘 | sort
    field | 도서 검색에 "시집"을 입력해줘 | search
    wording | 전자책만 보기를 체크해줘 | ebook
    off-screen | 환불 정책을 열어줘 | refund
    off-screen | 고객센터로 이동 | support
    no answer | 쿠폰함을 열어줘 |
    no answer | 여름 바람 담기 |`,
};
