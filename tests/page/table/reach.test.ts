import { describe, expect, test } from "vitest";
import { nestedPage } from "./generator.ts";
import { labels, rowOf, srcdoc, useTab } from "./harness.ts";

const tab = useTab();
const GAP = '<div style="height: 3000px"></div>';
const BALLAST = `<div>${"<p><i>ballast</i></p>".repeat(1200)}</div>`;
const box = (style, html) => `<div style="${style}">${html}</div>`;
const button = (label, style = "") => `<button style="${style}">${label}</button>`;

const PAGES = {
  "off-canvas on each side": `${button("Yes here")}
    ${button("No left", "position: absolute; left: -500px")} ${button("No top", "position: absolute; top: -99px")}
    ${button("No right", "position: fixed; left: 100%")} ${button("No bottom", "position: fixed; top: 100%")}
    ${box("position: fixed; left: 0; width: 300px; translate: -100%", button("No slid"))}
    ${button("Away wide", "position: absolute; left: 3000px")}`,
  "right to left": `<html dir="rtl">${button("Yes here")} ${button("No right", "position: absolute; right: -900px")}
    ${button("Away left", "position: absolute; right: 3000px")}
    ${box("width: 200px; overflow: auto; white-space: nowrap", `${button("Yes first", "margin-left: 400px")}${button("Away last")}`)}`,
  "a page that cannot scroll sideways": `<body style="overflow-x: hidden">${button("No right", "position: absolute; left: 3000px")}
    ${GAP}${button("Away below")}`,
  clipped: `${box("height: 30px; overflow: hidden", `${button("Yes top")}${GAP}${button("No under")}`)}
    ${box("max-height: 0; overflow: clip", button("No folded"))} ${box("clip-path: inset(50%)", button("No masked"))}
    ${button("No tiny", "width: 1px; height: 1px; padding: 0; border: 0; overflow: hidden")} ${button("No shrunk", "scale: 0")}
    ${box("height: 0; overflow: hidden", button("Yes escapes", "position: absolute; top: 200px"))}
    ${box("height: 0; contain: paint", button("No contained", "position: fixed; top: 300px"))}
    ${GAP}${box("height: 0; overflow: hidden", button("No far folded"))}`,
  hidden: `<p hidden>${button("No attribute")}</p> ${box("opacity: 0", button("No transparent"))}
    ${box("visibility: hidden", `${button("No inherited")} ${button("Yes shown again", "visibility: visible")}`)}
    <details><summary>Yes summary</summary>${button("No closed")}</details>
    <details open><summary>Yes open summary</summary>${button("Yes opened")}</details>
    <div hidden="until-found">${button("No until found")}</div> <div popover>${button("No popover")}</div>
    <dialog>${button("No dialog")}</dialog> <input aria-label="No honeypot" style="opacity: 0"> <input type="hidden" aria-label="No input">
    <a href="/x" style="display: contents">Yes contents</a> <button aria-hidden="true">Yes aria hidden</button>`,
  inert: `<div inert>${button("No inert")}${GAP}${button("No far inert")}</div>`,
  covered: `${box("position: relative", `${button("No covered")}${box("position: absolute; inset: 0", "")}`)}
    ${box("position: relative", `${button("Yes half covered", "width: 300px")}${box("position: absolute; inset: 0 auto 0 0; width: 200px; background: red", "")}`)}
    ${box("position: relative", `${button("Yes under glass")}${box("position: absolute; inset: 0; pointer-events: none", "")}`)}
    ${button("No pointer events", "pointer-events: none")} <button disabled style="pointer-events: none">Yes disabled</button>
    ${GAP}${box("position: relative", `${button("No far covered")}${box("position: absolute; inset: 0", "")}`)}
    ${box("position: relative", `${box("position: absolute; inset: 0", "")}${button("Away above cover", "position: relative")}`)}`,
  "under a banner": `${button("Yes top")} ${button("Away under banner", "position: absolute; top: calc(100vh - 40px)")}${GAP}
    ${box("position: fixed; inset: auto 0 0; height: 80px; background: gray", button("Yes accept"))}`,
  "a native modal": `${button("No behind")}${GAP}${button("No far behind")}
    <dialog id="d" style="height: 100px">${button("Yes inside")}${GAP}${button("Away inside")}</dialog><script>d.showModal()</script>`,
  "a hand-made modal": `${button("No behind")} ${box("height: 50px; overflow: auto", `${GAP}${button("No scrolled behind")}`)}
    ${GAP}${button("No far behind")}
    ${box("position: fixed; inset: 0; background: #0008; overflow: auto", `${button("Yes inside")}${GAP}${button("Away inside")}`)}`,
  scrollers: `${box("height: 60px; overflow: auto", `${button("Yes first")}${GAP}${button("Away last")}${button("No before start", "position: relative; left: -900px")}`)}
    ${box("height: 60px; overflow: auto; display: flex; flex-direction: column-reverse", `${button("Yes newest")}${box("flex: none; height: 900px", "")}${button("Away oldest")}`)}`,
  "a carousel": box(
    "width: 300px; overflow: hidden",
    box(
      "display: flex; transform: translateX(-1500px)",
      [1, 2, 3, 4, 5, 6, 7].map((n) => box("flex: 0 0 300px", button(`${n === 6 ? "Yes" : "No"} slide ${n}`))).join(""),
    ),
  ),
  "boxes that leave an off-screen parent": `${GAP}<section><div>${button("Yes fixed", "position: fixed; top: 0")}
    ${button("Yes absolute", "position: absolute; top: 50px")} ${button("Yes relative", "position: relative; top: -2900px")}
    ${box("transform: translateY(-2850px)", button("Yes transformed"))} ${button("Away plain")}
    <div><template shadowrootmode="closed">${button("Yes fixed in shadow", "position: fixed; top: 250px")}</template></div>
    <div onclick="void 0">&nbsp;<span style="position: fixed; top: 300px">Yes fixed handle</span></div>
    <div popover id="p">${button("Yes popover")}</div></div></section><script>p.showPopover()</script>`,
  "shadow roots and slots": `<div><template shadowrootmode="closed"><button><slot name="label"></slot></button>
    <div hidden><slot name="away"></slot></div><slot></slot><x-y><template shadowrootmode="open">${button("Yes nested")}</template></x-y></template>
    <b slot="label">Yes slotted label</b><button slot="away">No hidden slot</button><button slot="none">No unslotted</button>${button("Yes slotted")}</div>
    <x-button><template shadowrootmode="open"><button style="padding: 0; border: 0"><slot></slot></button></template>Yes slotted text</x-button>`,
  "styled inputs": `<label><input type="checkbox" hidden> Yes display none</label>
    <input type="radio" id="r" style="position: absolute; left: -999px"><label for="r">Yes far radio</label>
    <label><input type="file" style="display: none">Yes upload</label>
    <input type="checkbox" aria-label="Yes transparent" style="opacity: 0"> <input type="checkbox" aria-label="No unlabelled" hidden>
    <p style="position: relative"><input id="f"><label for="f" style="position: absolute; inset: 0">Yes floating label</label></p>`,
  "a link round a picture that is taller than the window": `<a href="/"><svg width="99" height="2000" role="img" aria-label="Yes tall"></svg></a>`,
  "sections that are laid out only when they come near": `${GAP}${GAP}
    ${box("content-visibility: auto; contain-intrinsic-size: auto 500px", `${GAP}${button("Away sized")}${button("No left", "position: relative; left: -5000px")}`)}
    ${box("content-visibility: auto", `${GAP}${button("Away unsized")}`)}`,
  "odd shapes": `<a href="/a"><span style="float: left">Yes floated</span></a>
    <p style="clear: both; width: 140px">Some words, then <a href="/b">Yes wrapped over lines</a> more.</p>
    <div style="position: relative; height: 40px"><a href="/c" class="s" aria-label="Yes stretched"></a></div>
    <svg width="200" height="30"><a href="/d"><text y="20">Yes svg link</text></a></svg>
    <img usemap="#m" width="100" height="50" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E">
    <map name="m"><area href="/e" shape="rect" coords="0,0,40,40" alt="Yes area"><area href="/f" shape="circle" coords="70,20,10" alt="Yes round area"></map>
    <style>.s::after { content: ""; position: absolute; inset: 0 }</style>`,
  frames: `<iframe role="presentation" ${srcdoc(`${button("Yes framed")}<iframe height=50 ${srcdoc(button("Yes nested"))}></iframe>${GAP}${button("Away in frame")}`)}></iframe>
    <iframe hidden ${srcdoc(button("No hidden frame"))}></iframe> <iframe inert ${srcdoc(button("No inert frame"))}></iframe>
    <iframe sandbox ${srcdoc(button("Yes sandboxed"))}></iframe>
    <div><template shadowrootmode="closed"><iframe height="50" ${srcdoc(button("Yes frame in shadow"))}></iframe></template></div>
    ${box("position: relative", `<iframe ${srcdoc(`${button("No covered part")}<br><br><br><br>${button("Yes free part")}`)}></iframe>${box("position: absolute; inset: 0 0 auto; height: 60px", "")}`)}
    ${box("height: 50px; overflow: hidden", `<iframe ${srcdoc(`${button("Yes upper part")}<br><br><br><br>${button("No clipped part")}`)}></iframe>`)}
    ${GAP}<iframe ${srcdoc(button("Away frame"))}></iframe>`,
};

// A large page is read in another way than a small one, so each case is tried as both.
describe.each([
  ["a small page", ""],
  ["a large page", BALLAST],
])("%s", (_, ballast) => {
  test.each(Object.entries(PAGES))("%s", (_name, html) => tab.check(html + ballast));

  test("either scope has the prose in view, and no more", async () => {
    const html = `<section><p>Near</p><div style="height: 40px; overflow: auto"><p style="margin: 0 0 99px">Top of the box</p>
      <p>Scrolled out</p><button>Away in the box</button></div></section>${GAP}
      <div><p>Far</p><p style="position: fixed; top: 300px">Pinned</p></div>${ballast}`;
    expect((await tab.check(html)).text).toBe("Near\nTop of the box\nPinned");
    expect((await tab.observe({ scope: "page" })).text).toBe("Near\nTop of the box\nPinned");
  });

  test("wrappers nested at random", async () => {
    for (let seed = 1; seed <= 8; seed++) await tab.check(nestedPage(seed + ballast.length) + ballast);
  });
});

test("a long list is read at any scroll position, with what lies out of its order", async () => {
  const rows = Array.from({ length: 5000 }, (_, n) => `<div style="height: 50px"><a href="/${n}">Row ${n}</a></div>`);
  rows[4000] = `<div style="height: 50px"><a href="/pin" style="position: fixed; top: 0; right: 0">Pinned</a></div>`;
  rows[0] = `<div style="height: 50px; position: sticky; top: 30px; float: right; margin: 30px 0 -80px"><a href="/s">Sticky</a></div>`;
  await tab.show(`<body style="margin: 0">${rows.join("")}`);
  for (const y of [0, 100_010, 1e6]) {
    const expected = await tab.page.evaluate((top) => {
      scrollTo(0, top);
      const shown = (rect) => rect.bottom > 2 && rect.top < innerHeight - 2;
      return [...document.links].filter((link) => shown(link.getBoundingClientRect())).map((link) => link.text);
    }, y);
    expect(labels(await tab.observe())).toEqual(expected);
    expect(expected).toEqual(expect.arrayContaining(["Pinned", "Sticky"]));
  }
});

test("a large page's fixed boxes are found however they come to be", async () => {
  await tab.show(`<style>.on .a, #tick:checked ~ div .d { position: fixed; top: 0 } .d { left: 500px }</style>${GAP}<input type="checkbox" id="tick">
    <div id="far"><button class="a">By class</button><button id="b">By style</button><button class="c">By rule</button><button class="d">By state</button>
    <p hidden id="e"><button style="position: fixed; top: 150px">By showing</button></p></div>${BALLAST}`);
  const changes = {
    "By class": "document.body.className = 'on'",
    "By style": "b.style.cssText = 'position: fixed; top: 50px'",
    "By rule": "document.styleSheets[0].insertRule('.c { position: fixed; top: 100px }')",
    "By state": "tick.checked = true",
    "By showing": "e.hidden = false",
    "By adding":
      "far.insertAdjacentHTML('beforeend', '<p><button style=\"position: fixed; top: 200px\">By adding</button></p>')",
  };
  for (const [label, change] of Object.entries(changes)) {
    expect(labels(await tab.observe())).not.toContain(label);
    await tab.page.evaluate(change);
    expect(labels(await tab.observe())).toContain(label);
  }
});

describe.each([
  ["a small page", ""],
  ["a large page", BALLAST],
])("scripts on %s", (_, ballast) => {
  const listen = (type) =>
    `<script>for (const one of document.querySelectorAll(".${type}")) one.addEventListener("${type}", () => {})</script>`;

  test("a listener is the only sign that is needed, and one control is one row", async () => {
    const inner = `<p class="click">Yes framed</p>${listen("click")}`;
    const table =
      await tab.check(`<div class="click">Yes listener</div> <span class="mousedown">Yes pressed</span> <div>No plain</div>
      <div tabindex="0">No focusable</div> <div style="cursor: pointer"><b><i>Yes delegated</i></b></div>
      <div class="click" style="cursor: pointer"><div class="click"><button>Yes wrapped</button></div></div>
      <a href="/x"><button>Yes button in link</button></a> <ul role="menu"><li role="menuitem"><a href="/y">Yes item</a></li></ul>
      <section class="click"><span>No container</span><button>Yes in container</button></section>
      <div class="click" style="cursor: pointer"><span>Yes card</span><button>Yes on card</button></div>
      <div role="combobox"><input aria-label="Yes combo"></div> <div contenteditable aria-label="Yes editor"><p>Text</p></div>
      <div id="host"></div><iframe height="60" ${srcdoc(inner)}></iframe><iframe height="60" src="${tab.other.page(inner.replace("framed", "crossed"))}" title="Yes crossed"></iframe>
      ${GAP}<div class="click">Away listener</div>${listen("click")}${listen("mousedown")}
      <script>const root = host.attachShadow({ mode: "closed" }); root.innerHTML = "<p>Yes closed</p>"; root.firstChild.onclick = () => {}</script>${ballast}`);
    expect(table.elements).toHaveLength(14);
  });

  test("a listener counts from when it is added until it is removed", async () => {
    expect(labels(await tab.show(`<p id="late">Late</p>${ballast}`))).toEqual([]);
    await tab.page.evaluate("late.addEventListener('click', console.log)");
    expect(labels(await tab.observe())).toEqual(["Late"]);
    await tab.page.evaluate("late.removeEventListener('click', console.log)");
    expect(labels(await tab.observe())).toEqual([]);
  });
});

test("what shows a control on hover is offered, and then the control is", async () => {
  const table =
    await tab.show(`<style>.row button, nav ul { display: none } .row:hover button, nav li:hover > ul { display: block }
      .fade button { opacity: 0 } .fade { &:hover button { opacity: 1 } } h2 a { visibility: hidden } h2:hover a { visibility: visible }</style>
    <nav><li><a href="/p">Products</a><ul><li><a href="/q">Boots</a></ul></li></nav>
    <div class="row">Invoice <button>Delete</button></div> <div class="fade">Photo <button>Crop</button></div>
    <div id="scripted">Account <button hidden>Leave</button></div> <div>Plain <button hidden>Never</button></div> <h2 id="h">Title <a href="#h">¶</a></h2>
    <script>scripted.onmouseenter = () => { scripted.lastChild.hidden = false }</script>`);
  expect(table.elements.map(({ label, operations }) => `${label} ${operations}`)).toEqual([
    "Products CLICK,HOVER",
    "Invoice HOVER",
    "Photo HOVER",
    "Account HOVER",
  ]);
  await tab.page.hover(".row");
  const hovered = await tab.observe();
  expect(labels(hovered)).toContain("Delete");
  expect(rowOf(hovered, "Photo").ref).toBe(rowOf(table, "Photo").ref);
});

test("where a style sheet cannot be read, a row with a concealed button is offered for hover", async () => {
  tab.other.routes["/rows.css"] = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/css" })
      .end(".shy { display: none } li:hover button.shy { display: inline }");
  const table = await tab.show(`<link rel="stylesheet" href="${tab.other.url("/rows.css")}"><ul>
    <li>Invoice <button class="shy">Delete</button></li>
    <li>Photo <button>Actions</button><div class="shy"><a href="/crop">Crop</a></div></li></ul>`);
  expect(table.elements.map(({ label, operations }) => `${label} ${operations}`)).toEqual([
    "Invoice HOVER",
    "Actions CLICK",
  ]);
});

test("a chart's nameless marks are one row, and a mark with a name or a pointer cursor is its own", async () => {
  const bar = (x, rest = "") => `<rect x="${x}" width="20" height="50" onmousedown="void 0" ${rest}></rect>`;
  const table = await tab.show(`<svg aria-label="Sales">${bar(0)}${bar(30)}${bar(60)}</svg>
    <svg>${bar(0, 'aria-label="Seat 1"')}${bar(30, 'id="aisle" cursor="pointer"')}</svg>`);
  expect(labels(table)).toEqual(["Sales", "Seat 1", "aisle"]);
});

test("a region that scrolls is a row", async () => {
  const table = await tab.show(
    `<div aria-label="Terms" style="height: 50px; overflow: auto">${GAP}</div><div style="overflow: auto">Short</div>`,
  );
  expect(table.elements).toMatchObject([{ label: "Terms", operations: ["SCROLL"] }]);
});
