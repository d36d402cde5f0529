import { expect, test } from "vitest";
import { failureOf } from "../../support/clients.ts";
import { labels, rowOf, srcdoc, useTab } from "./harness.ts";

const tab = useTab();
const GAP = '<div style="height: 3000px"></div>';
const contexts = ({ elements }, name) => elements.filter(({ label }) => label === name).map(({ context }) => context);

test("roles and names are those of Chromium's accessibility tree", async () => {
  const table =
    await tab.show(`<style>.new::before { content: "New " } .alt::after { content: "★" / " starred" }</style>
    <button aria-labelledby="b a" aria-label="Unused"></button><span id="a" hidden>second</span><span id="b">first</span>
    <label for="n">Name</label><input id="n" title="Unused"> <input placeholder="Search here" type="search"> <input title="Tip" type="number">
    <label><input type="checkbox"> Repeat <select aria-label="Times"><option>3</select> times</label>
    <a href="/"><img alt="Home" width="20" height="20"> page</a> <button><svg width="9" height="9"><title>Close</title></svg></button>
    <button class="new">file</button> <button class="alt">Mail</button> <button>Sa<b>ve</b><span hidden>no</span><i aria-hidden="true">no</i></button>
    <a href="/"><div>Two</div><div>blocks</div></a> <input type="submit"> <input type="button" value="Go"> <input type="range" aria-label="Volume">
    <div role="tab switch">First role</div> <a href="/" role="presentation">Still a link</a> <textarea aria-label="Notes">text</textarea>
    <select multiple aria-label="Many"></select> <input list="l" aria-label="City"><datalist id="l"><option>Oslo</datalist>`);
  const session = await tab.browser.context.newCDPSession(tab.page);
  const { root } = await session.send("DOM.getDocument");
  expect(table.elements).toHaveLength(20);
  for (const { selector, role, label } of table.elements) {
    const { nodeId } = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector });
    const [node] = (await session.send("Accessibility.getPartialAXTree", { nodeId, fetchRelatives: false })).nodes;
    expect({ role, label }).toEqual({ role: node.role.value, label: node.name.value.replace(/\s+/g, " ").trim() });
  }
});

test("a control with no name is called by its icon or the text beside it", async () => {
  const table = await tab.show(`<style>button, a { display: inline-block; width: 30px; height: 30px }</style>
    <button><i class="fa fa-solid fa-trash-can"></i></button> <button><svg><use href="#icon-share"/></svg></button>
    <a href="/x"><img src="/img/shopping_cart.png" width="20" height="20"></a> <button data-tooltip="Archive"></button> <button class="btn destroy"></button>
    <table><tr><td>Postcode<td><input></table> <p><input type="checkbox"> Keep me posted</p> <div><input name="firstName"><input name="last_name"></div>`);
  expect(labels(table)).toEqual([
    "trash can",
    "share",
    "shopping cart",
    "Archive",
    "destroy",
    "Postcode",
    "Keep me posted",
    "first Name",
    "last name",
  ]);
});

test("values, states, options and link targets", async () => {
  const table =
    await tab.show(`<input aria-label="Name" value="Ada" required autofocus> <input aria-label="Fixed" readonly> <button disabled>Off</button>
    <input aria-label="Mail" type="email" value="nope"> <input aria-label="Age" aria-invalid="true" aria-errormessage="why"><p id="why">Too young</p>
    <input aria-label="Untouched" required> <select aria-label="Size"><option>S<option selected>M<option disabled>L</select>
    <fieldset><legend>Delivery</legend><label><input type="radio" name="d" checked>Fast</label></fieldset>
    <div role="checkbox" aria-checked="mixed">Some</div> <button aria-expanded="false">More</button> <div role="tab" aria-selected="true">Tab</div>
    <a href="/a b?c=1">Link</a> <div contenteditable aria-label="Editor">Draft <b>text</b></div>`);
  expect(table.elements).toMatchObject([
    { value: "Ada", required: true, focused: true, operations: ["TYPE_TEXT", "PRESS_ENTER"] },
    { value: "", readonly: true, operations: ["CLICK"] },
    { disabled: true, operations: [] },
    { invalid: true, message: expect.stringContaining("@") },
    { invalid: true, message: "Too young" },
    { required: true },
    { role: "combobox", value: "M", options: ["S", "M"], operations: ["SELECT"] },
    { role: "radio", checked: true, group: "Delivery", context: "Delivery" },
    { checked: "mixed" },
    { expanded: false },
    { selected: true },
    { href: tab.site.url("/a%20b?c=1") },
    { role: "textbox", value: "Draft text", operations: ["TYPE_TEXT"] },
  ]);
  expect(rowOf(table, "Untouched").invalid).toBeUndefined();
  expect(table.elements.map(({ index }) => index)).toEqual(table.elements.map((_, place) => String(place + 1)));
});

test("context tells twins apart", async () => {
  const both = (html) => ["Ada", "Bo"].map(html).join("");
  const table =
    await tab.show(`<table>${both((name) => `<tr><td>${name}<td>Admin<td><button>Edit</button> <button>Remove</button>`)}</table>
    <div>${both((name) => `<div class="card"><h3>${name}'s hat</h3><div><a href="/${name}">Buy</a></div></div>`)}</div>
    <main>${both((name) => `<h2>${name}'s address</h2><button>Change</button>`)}</main>
    <nav>${both((name) => `<${name}-x><span>${name}</span> <button>Call</button></${name}-x>`)}</nav>
    <footer><button>Same</button><button>Same</button></footer>
    <div role="dialog"><h2>Really?</h2><button>OK</button></div>`);
  expect(contexts(table, "Edit")).toEqual(["Ada Admin", "Bo Admin"]);
  expect(contexts(table, "Buy")).toEqual(["Ada's hat", "Bo's hat"]);
  expect(contexts(table, "Change")).toEqual(["Ada's address", "Bo's address"]);
  expect(contexts(table, "Call")).toEqual(["Ada", "Bo"]);
  expect(contexts(table, "Same")).toEqual(["1 of 2", "2 of 2"]);
  expect(contexts(table, "OK")).toEqual(["Really?"]);
});

test("a label that is tied to no field is its context, and a column of many fields is no card", async () => {
  const field = (name) => `<div class="field"><label>${name}</label><input placeholder="Type here"></div>`;
  const column = (words) =>
    `<div class="column"><b>${words}</b>${'<input type="checkbox" aria-label="Tick">'.repeat(13)}</div>`;
  const table = await tab.show(`<div>${field("Town")}${field("Street")}</div>
    <main><h2>Alerts</h2><div>${column("First words")}<div class="column"><b>Other words</b></div></div></main>`);
  expect(contexts(table, "Type here")).toEqual(["Town", "Street"]);
  expect(contexts(table, "Tick")[0]).toBe("Alerts · 1 of 13");
});

test("the prose is what a person can read in the viewport", async () => {
  const table =
    await tab.show(`<title>Prose</title><h1>Head</h1><p>One <b>bold</b> <i>line</i><br>Next</p><table><tr><td>A<td>B</table>
    <p hidden>no</p><p style="opacity: 0">no</p><p style="font-size: 0">no</p><p style="color: transparent">no</p><p style="text-indent: -9999px">no</p>
    <p style="position: absolute; left: -999px">no</p><details><summary>More</summary>no</details>
    <div style="position: relative">no<div style="position: absolute; inset: 0; background: white"></div></div>${GAP}<p>Far</p>`);
  expect(table).toMatchObject({ title: "Prose", text: "Head\nOne bold line\nNext\nA B\nMore", scroll: { y: 0 } });
  // The page's end can still move a few pixels just after it has loaded.
  const atTheEnd = async () => {
    await tab.page.evaluate("scrollTo(0, 1e5)");
    const { text, scroll } = await tab.observe();
    return { text, below: scroll.height - scroll.y - scroll.viewport };
  };
  await expect.poll(atTheEnd).toEqual({ text: "Far", below: 0 });
});

test("of one long text, the prose has the part in view", async () => {
  await tab.show(
    `<pre style="line-height: 20px; margin: 0">${Array.from({ length: 9000 }, (_, n) => `line ${n} of the log`).join("\n")}</pre>`,
  );
  await tab.page.evaluate("scrollTo(0, 100008)");
  const { text } = await tab.observe();
  expect(text).toContain("line 5000 of the log\nline 5001");
  expect(text).not.toMatch(/line (4980|5060) /);
});

test("each selector finds its element and no other, and lasts through a small change", async () => {
  const table =
    await tab.show(`<p id="twice"><button>1</button></p><p id="twice"><button>2</button><button id="a:b c">3</button></p>
    <form><input name="q" aria-label="4"><input name="id" aria-label='5"'></form><nav><a href="/x">6</a><button id=":r1:">7</button></nav>
    <div id="host"><template shadowrootmode="open"><button>8</button><p><button>9</button></p></template></div><iframe ${srcdoc("<button>10</button>")}></iframe>`);
  const found = (elements) =>
    tab.page.evaluate(
      (selectors) =>
        selectors.map((selector) => {
          let matches = [];
          for (const [, joint, part] of selector.matchAll(/(^| >>> | \|> )(.*?)(?= >>> | \|> |$)/g)) {
            const scope = { "": document, " >>> ": matches[0]?.shadowRoot, " |> ": matches[0]?.contentDocument }[joint];
            matches = [...scope.querySelectorAll(part)];
          }
          return matches.map((one) => one.ariaLabel ?? one.textContent).join();
        }),
      elements.map(({ selector }) => selector),
    );
  expect(await found(table.elements)).toEqual(labels(table));
  await tab.page.evaluate("document.body.prepend(document.createElement('p'))");
  expect(await found(table.elements.slice(2))).toEqual(labels(table).slice(2));
  expect(rowOf(table, "7").selector).not.toContain("r1");
});

test("a ref lasts while its element and its meaning do", async () => {
  const first = await tab.show(`<p id="clock">0</p><button id="play">Play</button><button id="stay">Stay</button>
    <table><tr><td id="who">Ada<td id="count">1<td><button>Remove</button><tr><td>Bo<td>1<td></table>`);
  await tab.page.evaluate("clock.textContent = count.textContent = 2; document.body.prepend(stay)");
  const moved = await tab.observe();
  for (const { label, ref } of first.elements) expect(rowOf(moved, label).ref).toBe(ref);

  await tab.page.evaluate("play.textContent = 'Pause'; who.textContent = 'Cy'");
  const click = (label) => tab.browser.jev.act({ action: "click", ref: rowOf(first, label).ref });
  for (const label of ["Play", "Remove"]) expect((await failureOf(click(label))).error.code).toBe("stale_ref");
  const changed = await tab.observe();
  expect(changed.elements.filter(({ ref }) => first.elements.some((old) => old.ref === ref))).toMatchObject([
    { label: "Stay" },
  ]);

  await tab.page.reload();
  const reloaded = await tab.observe();
  expect(
    reloaded.elements.filter(({ ref }) => [...first.elements, ...changed.elements].some((old) => old.ref === ref)),
  ).toEqual([]);
  expect((await failureOf(click("Stay"))).error.code).toBe("stale_ref");
  expect((await failureOf(tab.browser.jev.act({ action: "click", ref: "e99999999" }))).error.code).toBe("unknown_ref");
});

test("a removed element is rebound to its only replacement, and never to its twin", async () => {
  const table = await tab.show(
    `<body onclick="document.title = event.target.id"><button id="save">Save</button><button id="one">Twin</button><button id="two">Twin</button>`,
  );
  await tab.page.evaluate("save.replaceWith(save.cloneNode(true)); one.remove()");
  await tab.browser.jev.act({ action: "click", ref: rowOf(table, "Save").ref });
  expect((await failureOf(tab.browser.jev.act({ action: "click", ref: rowOf(table, "Twin").ref }))).error.code).toBe(
    "stale_ref",
  );
  expect(await tab.page.title()).toBe("save");
});

test("no secret is anywhere in an observation", async () => {
  await tab.show(`<label><input type="checkbox"> Use <input id="a" type="password" aria-label="Word" value="tulip-9041"></label>
    <input id="b" type="password" aria-label="Shown" value="maple tree"> <input autocomplete="one-time-code" aria-label="Code" value="731905">
    <input aria-label="Notes" value="4242 4242 4242 4242"> <input name="cardCvc" value="864"> <label>비밀번호 <input value="otter55"></label>
    <div><template shadowrootmode="closed"><input type="password" aria-label="Inner" value="walnut77"></template></div>
    <ul><li>You typed tulip-9041 and walnut77 <button>Undo</button></ul> <a href="/go?p=maple+tree" aria-label="tulip-9041">x</a>
    <p>Card <b>5555</b> <b>5555</b> <b>5555</b> <b>4444</b>, order 1234567890123456.</p><p>Your verification code is 204817.</p>
    <button>${"x".repeat(193)} tulip-9041</button><title>maple tree</title>`);
  await tab.page.evaluate(
    `b.type = "text"; a.after(Object.assign(document.createElement("input"), { id: "c", type: "password", value: "heron-62" }))`,
  );
  await tab.page.evaluate(`c.type = "text"`);
  for (const options of [{}, { scope: "page" }, { query: "undo word shown" }]) {
    const { tab: _, url: __, ...table } = await tab.observe(options);
    const shown = JSON.stringify(table, (key, value) =>
      key === "ref" || key === "rect" ? undefined : value,
    ).replaceAll(tab.site.origin, "");
    expect(shown).not.toMatch(/tuli|maple|731905|4242|864|otter|walnut|5555|204817|heron/);
    expect(shown).toContain("order 1234567890123456");
  }
  expect(rowOf(await tab.observe(), "Shown")).toMatchObject({ secret: true, value: "[redacted]" });
  expect((await tab.observe({ query: "walnut77" })).elements).toEqual([]);
});

test("max_items is exact, keeps what is in view, and counts the rest", async () => {
  const links = (name, count) => Array.from({ length: count }, (_, n) => `<a href="/${n}">${name} ${n}</a> `).join("");
  await tab.show(
    `${links("Above", 700)}${GAP}<p id="here">${links("Here", 3)}<iframe ${srcdoc(links("Framed", 2))}></iframe></p>${GAP}${links("Below", 5)}`,
  );
  await tab.page.evaluate("here.scrollIntoView()");
  const six = await tab.observe({ scope: "page", max_items: 6 });
  expect(labels(six)).toEqual(["Above 0", "Here 0", "Here 1", "Here 2", "Framed 0", "Framed 1"]);
  expect(six.omitted).toBe(704);
  expect(await tab.observe({ max_items: 4 })).toMatchObject({ omitted: 1, elements: { length: 4 } });
  expect(await tab.observe({ scope: "page" })).toMatchObject({ omitted: 210, elements: { length: 500 } });
});

test("a query finds elements anywhere, in any script, and follows the page's changes", async () => {
  await tab.show(`<meta charset="utf-8"><a href="/">Home</a>${GAP}<a href="/1">我的订单记录</a> <a href="/2">주문내역을 보기</a> <a href="/3" id="c">Café categories</a>
    <a href="/4" hidden id="h">Hidden offers</a><table id="t"><tr><td>Ada<td><button>Edit</button><tr><td>Bo<td><button>Edit</button></table>
    <iframe ${srcdoc("<button>Framed refund</button>")}></iframe>`);
  const find = async (query) => labels(await tab.observe({ query }));
  expect(await find("订单")).toEqual(["我的订单记录"]);
  expect(await find("주문 내역")).toEqual(["주문내역을 보기"]);
  expect(await find("CAFE category")).toEqual(["Café categories"]);
  expect(await find("refund")).toEqual(["Framed refund"]);
  expect(await find("offers")).toEqual([]);
  expect((await tab.observe({ query: "edit bo" })).elements[0]).toMatchObject({ context: "Bo", in_view: false });
  expect(await tab.observe({ query: "edit", max_items: 1 })).toMatchObject({ omitted: 1 });
  await tab.page.evaluate(
    `h.hidden = false; c.firstChild.data = "Tea"; t.rows[0].cells[0].textContent = "Zed"; t.insertAdjacentHTML("afterend", "<button>Offers too</button>")`,
  );
  expect((await find("offers")).sort()).toEqual(["Hidden offers", "Offers too"]);
  expect([await find("cafe"), await find("tea"), await find("zed")]).toEqual([[], ["Tea"], ["Edit"]]);
});

test("observing leaves the page as it was", async () => {
  await tab.page.goto(
    tab.site.page(`<button>One</button><iframe ${srcdoc("<button>Two</button>")}></iframe>${"<p><a href=/>Link</a>".repeat(1500)}
    <script>var seen = []; onmessage = ({ data }) => seen.push(data)</script>`),
  );
  await tab.page.evaluate(
    "new MutationObserver((records) => seen.push(records.length)).observe(document, { subtree: true, childList: true, attributes: true })",
  );
  for (const options of [{}, { scope: "page" }, { query: "two" }])
    expect(labels(await tab.observe(options))).toContain("Two");
  // A frame is matched to its element by one message, which the browser offers no way to hide.
  expect(await tab.page.evaluate("[seen, scrollY]")).toEqual([[expect.stringMatching(/^jevtab-frame:/)], 0]);
});

test("each link has the address that the browser gives it, however little its href differs from the last", async () => {
  const hrefs = ["a#one", "a#two.2", "b#one", "a#", "a#é", "a#x#y", "#one", " a#one ", "a?q=é#one", "//[bad#one"];
  const links = hrefs.map((href, place) => `<a href="${href}">Link ${place}</a>`);
  const { elements } = await tab.show(`<base href="/docs/">${links.join(" ")}`);
  const given = await tab.page.evaluate("[...document.links].map((link) => link.href)");
  expect(elements.map(({ href }) => href)).toEqual(given);
});
