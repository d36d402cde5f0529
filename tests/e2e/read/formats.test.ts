import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { serveSite } from "../../support/site.ts";

let browser, site, other;
beforeAll(async () => {
  [browser, site, other] = await Promise.all([startBrowser(), serveSite(), serveSite({}, { host: "localhost" })]);
});
afterEach(() => browser.jev.finish());
afterAll(async () => {
  await browser.close();
  site.close();
  other.close();
});

async function read(html, options = {}) {
  await browser.jev.open({ url: site.page(html) });
  return browser.jev.read(options);
}

async function refOf(label) {
  return (await browser.jev.observe({ scope: "page" })).elements.find((element) => element.label === label).ref;
}

const paragraph = (topic) =>
  `<p>${`This sentence, like the others here, is about ${topic} and nothing else. `.repeat(6)}</p>`;

describe("text", () => {
  test("leaves out what a person could not see", async () => {
    const hiding = [
      "display:none",
      "visibility:hidden",
      "opacity:0",
      "font-size:0",
      "color:transparent",
      "color:white",
      "color:#fefefe",
      "color:rgba(0,0,0,.01)",
      "color:oklch(0 0 0 / 0)",
      "-webkit-text-fill-color:transparent",
      "opacity:.01",
      "color:#123;background:#123",
      "position:absolute;left:-9999px",
      "position:fixed;top:200vh",
      "transform:translateX(-200vw)",
      "text-indent:-9999px",
      "height:0;overflow:hidden",
      "position:absolute;width:1px;height:1px;overflow:hidden",
      "position:absolute;clip:rect(0,0,0,0)",
      "clip-path:inset(50%)",
      "content-visibility:hidden",
    ];
    const page = `<p>One<span hidden>SECRET</span> line\u{e0041}.</p>
      ${hiding.map((style) => `<div style="${style}">SECRET <a href="/x">SECRET</a></div>`.replace("<a ", '<a style="color:inherit" ')).join("")}
      <details><summary>Shut</summary>SECRET<p>SECRET</p></details><template>SECRET</template><input type="hidden" value="SECRET">
      <a href="/y" aria-label="SECRET" style="position:absolute;left:-999px;padding:9px"></a>
      <div style="visibility:hidden">SECRET<p style="visibility:visible">Shown again</p></div>
      <div style="height:30px;overflow:auto"><p style="margin-top:500px">In a scroller</p></div>
      <p style="margin-top:3000px">Far below</p>`;
    expect((await read(page)).text).toBe("One line.\nShut\nShown again\nIn a scroller\nFar below");
    for (const format of ["markdown", "links", "records"]) {
      expect(JSON.stringify(await browser.jev.read({ format }))).not.toContain("SECRET");
    }
  });

  test.each([
    ["over a picture", '<img style="position:absolute;z-index:-1;width:99px;height:99px"><p style="color:#fff">Seen'],
    ["over a video", '<video style="position:fixed;z-index:-1"></video><p style="color:#fff;margin-top:200vh">Seen'],
    [
      "filled with a gradient",
      '<p style="background:linear-gradient(red,blue);background-clip:text;-webkit-text-fill-color:transparent">Seen',
    ],
    ["in outline", '<p style="color:#fff;-webkit-text-stroke:1px #000">Seen'],
    [
      "in a section that is not yet laid out",
      `<div style="content-visibility:auto;contain-intrinsic-size:50px;margin-top:900vh"><div style="height:900px"></div>
       <p>Seen<p style="text-indent:-9999px">SECRET</div>`,
    ],
  ])("keeps text %s", async (_, html) => {
    expect((await read(html)).text).toBe("Seen");
  });

  test("reads on below a banner that locks the scrolling", async () => {
    const { text } = await read(`<body style="overflow:hidden"><p style="margin-top:3000px">Far below</p>
      <div style="position:fixed;inset:0;background:#0008">Cookies?</div>`);
    expect(text).toContain("Far below");
  });

  test("covers shadow roots, slots and frames, in their places", async () => {
    const { text } = await read(`<p>Before</p><div id="host"><b>slotted</b><i slot="none">unused</i></div>
      <iframe src="${other.page(`<p>Framed</p><iframe srcdoc="Nested"></iframe>`)}" height="400"></iframe>
      <iframe hidden srcdoc="Hidden frame"></iframe><p>After</p>
      <script>host.attachShadow({ mode: "closed" }).innerHTML = "<p>Closed, <slot></slot></p>"</script>`);
    expect(text).toBe("Before\nClosed, slotted\nFramed\nNested\nAfter");
  });

  test("redacts secrets in every format, also across elements", async () => {
    await read(`<label>Password <input type="password" value="hunter2-canary"></label><input value="Ada">
      <p>You typed hunter2-<b>canary</b>, <a href="/?p=hunter2-canary">see</a>. Your verification code is <b>482913</b>.</p>
      <table><tr><th>Card<th>Who<tr><td><span>4111 1111</span> <span>1111 1111</span><td>Ada<tr><td>none<td>Bob</table>`);
    for (const format of ["text", "markdown", "table", "records", "links"]) {
      expect(JSON.stringify(await browser.jev.read({ format }))).not.toMatch(/hunter2|canary|482913|1111/);
    }
    expect((await browser.jev.read()).text).toContain("Password [redacted] Ada\nYou typed [redacted], see.");
  });

  test("keeps a link's text in the link, on a line with several secrets", async () => {
    const { text } = await read('<input type="password" value="hunter2"><p>Was hunter2, <a href="/x">now hunter2</a>', {
      format: "markdown",
    });
    expect(text).toMatch(/, \[now .*redacted.*\]\(http/);
  });

  test("keeps a link's text in the link, between secrets that cross elements", async () => {
    const { text } = await read(
      `<p>Your code is <b>482913</b>. <a href="/help">Help</a> or pay with <a href="/card">4111 1111</a> 1111 1111 now`,
      { format: "markdown" },
    );
    expect(text.replace(/\\|http[^)]*(?=\/)/g, "")).toBe(
      "Your code is **[redacted]**. [Help](/help) or pay with [[redacted]](/card) now",
    );
  });

  test("leaves out the landmarks around the main content, and says so", async () => {
    const result = await read(`<header>Site</header><nav>Menu</nav><div>Balance: 12</div>
      <main><header>Orders</header><nav>Page 1</nav></main><footer>Legal <p role="alert">Saved</p></footer>`);
    expect(result).toMatchObject({ text: "Balance: 12\nOrders\nPage 1\nSaved", left_out: 16 });
    const whole = await browser.jev.read({ scope: "page" });
    expect([whole.total, whole.left_out]).toEqual([result.total + 16, undefined]);
  });

  test("finds an article that is not marked, and keeps an app whole", async () => {
    const menu = '<div class="menu"><a href="/a">Home</a> <a href="/b">Shop</a></div>';
    const article = await read(
      `${menu}<h1>Tea</h1><div class="post">${paragraph("tea").repeat(4)}</div><div class="footer">Imprint</div>`,
    );
    expect(article.text).toMatch(/^Tea\nThis sentence.*else\.$/s);
    expect(article.left_out).toBeGreaterThan(0);
    const app = await read(`${menu}<div class="sidebar">Unread: 4</div><div>Sales</div><div>75%</div>`);
    expect([app.text, app.left_out]).toEqual(["Home Shop\nUnread: 4\nSales\n75%", undefined]);
  });

  test("reads one ref", async () => {
    await read('<p>Outside</p><div contenteditable aria-label="Note"><p>One</p><p>Two</p></div>');
    expect((await browser.jev.read({ ref: await refOf("Note") })).text).toBe("One\nTwo");
    expect((await failureOf(browser.jev.read({ ref: "e999999" }))).error.code).toBe("unknown_ref");
  });

  test("gives a long page in parts, and refuses the cursor once the page has changed", async () => {
    const first = await read(`${paragraph("tea").repeat(80)}<p id="last">${"😀".repeat(15_000)}</p>`);
    expect(first.text.length).toBeLessThanOrEqual(20_000);
    let { text, cursor } = first;
    while (cursor) {
      const part = await browser.jev.read({ cursor });
      expect(part.text.isWellFormed()).toBe(true);
      text += part.text;
      cursor = part.cursor;
    }
    expect([text, text.length]).toEqual([(await browser.jev.read({ max_chars: 100_000 })).text, first.total]);

    const refusal = async (options) => (await failureOf(browser.jev.read(options))).error.code;
    expect(await refusal({ cursor: first.cursor, format: "links" })).toBe("stale_cursor");
    expect(await refusal({ cursor: "page two" })).toBe("bad_input");
    await (await browser.pageAt(first.url)).evaluate("last.append('!')");
    expect(await refusal({ cursor: first.cursor })).toBe("stale_cursor");
  });

  test("copes with deep nesting and clobbered properties", async () => {
    await read(`<form><input name="firstChild" value="Kept"><input name="getAttribute"><input name="hasAttributes"></form><script>
      let at = document.body;
      for (let depth = 0; depth < 900; depth++) at = at.appendChild(document.createElement("div"));
      at.append("Deep");</script>`);
    for (const format of ["text", "markdown"])
      expect((await browser.jev.read({ format })).text).toMatch(/^Kept\s+Deep$/);
    expect((await browser.jev.read({ format: "records" })).total).toBe(0);
  });
});

test("markdown keeps structure, and page text stays text", async () => {
  const { text } = await read(
    `<h2>Title</h2><p>Some <b>bold </b>and <a href="/a">a link</a>, <code>x*y</code>.</p><p># [not](a-link)</p>
    <ol start="3"><li>Three<ul><li>Inner</ul><li>Four</ol><blockquote>Said</blockquote><pre>a\n  \`\`\`b</pre>
    <table><tr><th>A<th>B<tr><td rowspan="2">1|2<td>x<tr><td>y</table>`,
    { format: "markdown" },
  );
  expect(text.split("\n\n")).toEqual([
    "## Title",
    `Some **bold** and [a link](${site.url("/a")}), \`x*y\`.`,
    "\\# \\[not]\\(a-link)",
    "3. Three\n   - Inner\n4. Four",
    "> Said",
    "````\na\n  ```b\n````",
    "| A | B |\n| - | - |\n| 1\\|2 | x |\n| 1\\|2 | y |",
  ]);
});

describe("table", () => {
  test("fills in spans, and joins stacked headers", async () => {
    const { tables } = await read(
      `<table><caption>Sales</caption><thead><tr><th rowspan="2">Region<th colspan="2">2025<tr><th>H1<th>H2<th hidden>H3
      <tbody><tr><th rowspan="0" scope="row">North<td colspan="2">5<tr><td><td>7<tr hidden><td>8<td>9
      <tbody><tr><td>South<td>1</table>`,
      { format: "table" },
    );
    const rows = [
      ["North", "5", "5"],
      ["North", "", "7"],
      ["South", "1", ""],
    ];
    expect(tables).toEqual([
      { number: 1, caption: "Sales", headers: ["Region", "2025 / H1", "2025 / H2"], rows, total_rows: 3 },
    ]);
  });

  test("reads an ARIA grid with pinned columns", async () => {
    const row = (number, role, ...cells) =>
      `<div role="row" aria-rowindex="${number}">${cells.map(([column, text]) => `<span role="${role}" aria-colindex="${column}">${text}</span>`).join("")}</div>`;
    const { tables } = await read(
      `<div role="grid" aria-label="Stock">${row(1, "columnheader", [1, "Id"], [2, "Name"], [3, "Left"])}
      <div role="rowgroup">${row(2, "gridcell", [1, "a"])}${row(3, "gridcell", [1, "b"])}</div>
      <div role="rowgroup">${row(2, "gridcell", [2, "Tea"], [3, "4"])}${row(3, "gridcell", [3, "9"])}</div></div>`,
      { format: "table" },
    );
    expect(tables).toMatchObject([
      {
        caption: "Stock",
        headers: ["Id", "Name", "Left"],
        rows: [
          ["a", "Tea", "4"],
          ["b", "", "9"],
        ],
      },
    ]);
  });

  test("picks rows by a query, and a table by a ref inside it", async () => {
    const table = (name) =>
      `<table><tr><th>Name<th>Do<tr><td>${name}<td><button>Edit ${name}</button><tr><td>Jam<td>-</table>`;
    const found = await read(table("Tea") + table("Milk"), { format: "table", query: "milk" });
    expect(found.tables).toMatchObject([{ number: 2, rows: [["Milk", "Edit Milk"]], total_rows: 2 }]);
    expect((await browser.jev.read({ format: "table", ref: await refOf("Edit Tea") })).tables).toMatchObject([
      { number: 1 },
    ]);
  });

  test("stays bounded with a huge cell or huge spans", async () => {
    const cell = await read(`<table><tr><th>A<tr><td>${"word ".repeat(50_000)}<tr><td>b</table>`, { format: "table" });
    expect([JSON.stringify(cell).length < 21_000, cell.truncated]).toEqual([true, true]);
    const wide = `<table><tr>${'<th colspan="1000" rowspan="0">x'.repeat(50)}${"<tr><td>y".repeat(100)}</table>`;
    expect((await failureOf(read(wide, { format: "table" }))).error.code).toBe("too_large");
  });
});

describe("records", () => {
  const card = (number, classes = "card") => `<div class="${classes}"><h3><a href="/p/${number}">Tea ${number}</a></h3>
    ${number === 2 ? '<span class="badge">Sale</span>' : ""}<span class="mb-2 price">$${number}</span></div>`;
  const menu = `<nav><ul>${'<li><a href="/m">A long entry of the menu</a>'.repeat(12)}</ul></nav>`;

  test("finds the cards of a grid, and not its rows or the menu", async () => {
    const { records, page_total } = await read(
      `${menu}<p>1–6 of 48 products</p><div class="row">${card(1)}${card(2, "featured")}${card(3)}</div>
      <div class="row">${card(4)}${card(5)}${card(6)}</div>`,
      { format: "records" },
    );
    expect(records.map(({ fields }) => fields.price)).toEqual(["$1", "$2", "$3", "$4", "$5", "$6"]);
    expect(records[1]).toEqual({
      fields: { title: "Tea 2", badge: "Sale", price: "$2" },
      links: [{ text: "Tea 2", url: site.url("/p/2") }],
    });
    expect(page_total).toEqual({ count: 48, quote: "1–6 of 48 products" });
  });

  test("says that there are other lists, picks one by a query, and keeps each total to its own list", async () => {
    const table =
      "<div><table><tr><th>Invoice<th>Due<tr><td>Acme<td>May<tr><td>Zenith<td>June</table>1 to 2 of 16</div>";
    const chief = await read(`<div>${[1, 2, 3, 4, 5].map((n) => card(n)).join("")}</div>${table}`, {
      format: "records",
    });
    expect([chief.total, chief.page_total, chief.note]).toEqual([5, undefined, expect.stringContaining("other lists")]);
    expect(await browser.jev.read({ format: "records", query: "zenith" })).toMatchObject({
      records: [{ fields: { Invoice: "Zenith", Due: "June" } }],
      page_total: { count: 16 },
    });
  });

  test("takes the list that a ref is in", async () => {
    await read(`<aside><ul><li><a href="/1">One</a><li>Two<li>Three</ul></aside>${card(1)}${card(2)}${card(3)}`);
    const { records } = await browser.jev.read({ format: "records", ref: await refOf("One") });
    expect(records.map(({ fields }) => Object.values(fields).join())).toEqual(["One", "Two", "Three"]);
  });

  test("says so when a page has no table or records", async () => {
    const none = await read(`${menu}<table><tr><td>${paragraph("tea").repeat(5)}</table>`, { format: "records" });
    expect(none).toMatchObject({ records: [], note: expect.stringContaining("no repeated cards or rows") });
    expect(await browser.jev.read({ format: "table" })).toMatchObject({
      tables: [],
      note: expect.stringContaining("no table"),
    });
  });
});

test("links are whole, named and given once", async () => {
  const { links } = await read(
    '<a href="a">A</a> <a href="a">A</a> <a href="javascript:void 0">Run</a> <a href="/b" aria-label="Cart" style="padding:9px"></a>',
    { format: "links" },
  );
  expect(links).toEqual([
    { text: "A", url: site.url("/a") },
    { text: "Cart", url: site.url("/b") },
  ]);
});

test("a query finds passages in Chinese and Korean, with their headings", async () => {
  await read(`<h1>Help</h1><h2>配送</h2><p>订单将在三个工作日内发货。</p><h2>退款</h2><p>收到商品后七天内可以申请退款。</p>
    <h2>회원</h2><p>이메일 주소는 설정에서 변경할 수 있습니다.</p><h2>배송</h2><p>배송비는 삼만원 이상 주문하면 무료입니다.</p>`);
  const best = async (query) => (await browser.jev.read({ query })).passages[0]?.heading;
  expect([await best("怎么申请退款"), await best("배송비가 무료인가요"), await best("zebra")]).toEqual([
    "Help > 退款",
    "Help > 배송",
    undefined,
  ]);
});

test("options that do not go together are refused", async () => {
  for (const flags of [
    ["--format", "pdf"],
    ["--query", " "],
    ["--max-pages", "3"],
    ["--collect", "--format", "links"],
    ["--out", "a.csv"],
  ]) {
    const { code, json } = await browser.cli(["read", ...flags]);
    expect([code, json.error.code]).toEqual([2, "bad_input"]);
  }
});
