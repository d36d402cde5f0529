import { expect, test } from "vitest";
import { actingBrowser, RECORDER } from "../../support/acting.ts";

const { site, otherSite, visit } = await actingBrowser();

test("each kind of click is trusted, and says whether the page changed", async () => {
  const { act, seen } = await visit(`<button id=go onclick="out.textContent='Went'">Go</button>
    <button id=idle>Idle</button><p id=out></p>`);
  const result = await act("click", "Go");
  expect(result).toMatchObject({ status: "ok", execution_state: "confirmed", effect: "dom" });
  expect(result.observation.text).toContain("Went");
  expect((await act("double_click", "Idle")).effect).toBe("none");
  await act("right_click", "Idle");
  expect(await seen()).toEqual(["click go", "click idle", "click idle", "dblclick idle", "contextmenu idle"]);
});

test("a click holds the keys that it is given", async () => {
  const { act, page } = await visit(`<button onclick="held=[event.shiftKey,event.altKey]">Go</button>`);
  await act("click", "Go", { key: "shift" });
  expect(await page.evaluate("held")).toEqual([true, false]);
});

test("hover reveals a menu that only a style sheet shows", async () => {
  const { act } = await visit(`<style>li a{display:none} li:hover a{display:block}</style>
    <ul><li><button>Account</button><a href=/out>Sign out</a></ul>`);
  const { effect, observation } = await act("hover", "Account");
  expect([effect, observation.elements.at(-1).label]).toEqual(["dom", "Sign out"]);
});

test("a target below the fold, or under a sticky header, is scrolled to", async () => {
  const { act, seen } = await visit(`<style>html{scroll-behavior:smooth}</style>
    <header style="position:fixed;inset:0 0 auto;height:60vh;background:#eee">Header</header>
    <div style="height:3000px"></div><div style="height:100px;overflow:auto"><div style="height:900px"></div>
    <button id=far>Far</button></div><div style="height:3000px"></div>`);
  await act("click", ({ role }) => role === "button");
  expect(await seen()).toEqual(["click far"]);
});

test("a covered, disabled or stale target is refused, and the page is left as it was", async () => {
  const { refused, ref, page, seen } = await visit(`<button disabled>Off</button><button id=old>Old</button>
    <div style="height:2000px"></div><button>Buy</button>`);
  const [buy, old] = [await ref("Buy"), await ref("Old")];
  await refused("target_disabled", "click", "Off");
  await page.evaluate(`old.remove(); document.body.insertAdjacentHTML("beforeend",
    '<div style="position:fixed;inset:0;background:#fff"><p>We use cookies</div>')`);
  expect((await refused("target_covered", "click", undefined, { ref: buy })).error.message).toContain("We use cookies");
  await refused("stale_ref", "click", undefined, { ref: old });
  await refused("unknown_ref", "click", undefined, { ref: "e999999" });
  expect([await seen(), await page.evaluate("scrollY")]).toEqual([[], 0]);
});

test("what appears under the pointer as it arrives does not get the click", async () => {
  const { refused, seen } = await visit(`<button onpointerover="trap.hidden=false">Go</button>
    <button id=trap hidden style="position:fixed;inset:0;width:100%;height:100%">Trap</button>`);
  expect((await refused("target_covered", "click", "Go")).error.message).toContain("Trap");
  expect(await seen()).toEqual([]);
});

test("a sliding target is clicked, and nothing beside it", async () => {
  const { act, ref, page, seen } = await visit(`<div id=tray><button id=a>A</button><button id=b>B</button></div>`);
  const b = await ref("B");
  await page.evaluate(`void tray.animate({ translate: ["0", "600px"] }, { duration: 400, fill: "forwards" })`);
  await act("click", undefined, { ref: b });
  expect(await seen()).toEqual(["click b"]);
});

test("a re-rendered target is rebound only when one element matches", async () => {
  const { act, ref, refused, page, seen } = await visit(`<p id=box><button id=go>Go</button></p>`);
  const go = await ref("Go");
  await page.evaluate(`box.innerHTML += ""`);
  await act("click", undefined, { ref: go });
  await page.evaluate(`box.innerHTML += box.innerHTML`);
  await refused("stale_ref", "click", undefined, { ref: go });
  expect(await seen()).toEqual(["click go"]);
});

test("a ticking clock is not an effect, and makes nothing stale", async () => {
  const { act, ref, page, seen } = await visit(`<p id=clock>0</p><div><button id=idle>Idle</button></div>
    <script>setInterval(() => clock.textContent++, 40)</script>`);
  const idle = await ref("Idle");
  await act("scroll");
  const now = await page.evaluate("+clock.textContent");
  await page.waitForFunction(`clock.textContent > ${now + 3}`);
  expect((await act("click", undefined, { ref: idle })).effect).toBe("none");
  expect(await seen()).toEqual(["click idle"]);
});

test("check and uncheck click only when they must, and notice a page that refuses", async () => {
  const { act, refused, page, seen } =
    await visit(`<label><input id=a type=checkbox style="opacity:0;position:absolute">Agree</label>
    <div id=s role=switch aria-checked=true onclick="this.ariaChecked=this.ariaChecked!='true'">Sound</div>
    <label><input type=checkbox onclick="return false">Locked</label><label><input type=radio checked>One</label>`);
  expect((await act("check", "Agree")).effect).toBe("dom");
  expect((await act("check", "Agree")).effect).toBe("none");
  await act("uncheck", "Sound");
  expect(await page.evaluate("[a.checked, s.ariaChecked]")).toEqual([true, "false"]);
  expect((await seen()).filter((event) => event === "change a")).toHaveLength(1);
  await expect(act("check", "Locked")).rejects.toThrow(/not checked/);
  await refused("target_unusable", "uncheck", "One");
});

test("a click lands on its control in a scaled, padded, cross-origin frame below the fold", async () => {
  const buttons = [1, 2, 3, 4, 5].map((n) => `<button id=b${n} style="display:block;height:20px">B${n}</button>`);
  const inner = site.page(`${RECORDER}${buttons.join("")}<input id=f aria-label=Field>`);
  const style = "padding:30px;border:9px solid;transform:scale(.7);width:500px;height:300px";
  const middle = otherSite.page(`<iframe src="${inner}" style="${style}"></iframe>`);
  const { act, page } = await visit(`<div style="height:1500px"></div>
    <iframe src="${middle}" style="padding:25px;zoom:1.1;width:700px;height:420px"></iframe>`);
  expect(await act("click", "B4")).not.toHaveProperty("trusted");
  await act("fill", "Field", { text: "deep" });
  await act("type", undefined, { text: "er" });
  const frame = page.frame({ url: inner });
  expect(await frame.evaluate("[seen[0], f.value]")).toEqual(["click b4", "deeper"]);
});

test("a cover in a parent frame is named", async () => {
  const inner = otherSite.page(`${RECORDER}<button>Go</button>`);
  const { refused, ref, page } = await visit(`<iframe src="${inner}"></iframe>
    <div id=veil hidden style="position:fixed;inset:0">Subscribe now</div>`);
  const go = await ref("Go");
  await page.evaluate("veil.hidden = false");
  expect((await refused("target_covered", "click", undefined, { ref: go })).error.message).toContain("Subscribe now");
  expect(await page.frame({ url: inner }).evaluate("seen")).toEqual([]);
});

test("a closed shadow root is clicked into, and its change is seen", async () => {
  const { act } = await visit(`<div id=host></div><script>
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = "<button>Inner</button><p></p>";
    root.firstChild.onclick = (e) => (root.lastChild.textContent = "trusted " + e.isTrusted);</script>`);
  expect(await act("click", "Inner")).toMatchObject({
    effect: "dom",
    observation: { text: expect.stringMatching(/trusted true/) },
  });
});

test("coordinates reach a canvas, also in a frame, and report what they hit", async () => {
  const canvas = `<body style="margin:0"><canvas id=board onclick="at=[event.offsetX,event.offsetY]" onwheel="turn=event.deltaY"></canvas>`;
  const inner = otherSite.page(canvas);
  const { act, refused, page } = await visit(
    `${canvas}<iframe src="${inner}" style="position:absolute;left:400px;top:0;border:0"></iframe>`,
  );
  expect((await act("click", undefined, { x: 30, y: 40 })).hit).toMatch(/^canvas/);
  await act("click", undefined, { x: 450, y: 60 });
  await act("scroll", undefined, { x: 30, y: 40, amount: 240 });
  expect(await page.evaluate("[at, turn]")).toEqual([[30, 40], 240]);
  expect(await page.frame({ url: inner }).evaluate("at")).toEqual([50, 60]);
  await refused("bad_input", "click", undefined, { x: 9000, y: 5 });
});

test("drag serves pointer drags and HTML drag and drop", async () => {
  const { act, page, seen } = await visit(`<body style="margin:0">
    <canvas id=pad onpointerdown="path=[]" onpointermove="event.buttons&&path.push(event.x)" onpointerup="end=[event.x,event.y]"></canvas>
    <div role=button draggable=true ondragstart="event.dataTransfer.setData('text/plain','card 7')">Card</div>
    <div style="height:1500px"></div>
    <div id=done role=button ondragover="return false" ondrop="got=event.dataTransfer.getData('text/plain')">Done</div>`);
  const drawn = await act("drag", undefined, { x: 10, y: 10, to_x: 210, to_y: 110 });
  expect([drawn.hit, drawn.dropped_on]).toEqual([expect.stringMatching(/^canvas/), expect.stringMatching(/^canvas/)]);
  expect(await page.evaluate("[path.length > 2, end]")).toEqual([true, [210, 110]]);
  const { elements } = (await act("scroll", undefined, { direction: "bottom" })).observation;
  await act("drag", "Card", { to_ref: elements.find(({ label }) => label === "Done").ref });
  expect([await page.evaluate("got"), (await seen()).at(-1)]).toEqual(["card 7", "drop done"]);
});

test("scroll moves the page or a scroller by an exact distance, and says when it is at the end", async () => {
  const { act, page } = await visit(`<div id=list role=listbox aria-label=List style="height:100px;overflow:auto">
    <div style="height:1000px"></div></div><div style="height:3000px"></div><button>Last</button>`);
  await act("scroll", "List", { amount: 123 });
  expect((await act("scroll")).scrolled).toBe(await page.evaluate("scrollY"));
  expect(await page.evaluate("list.scrollTop")).toBe(123);
  expect((await act("scroll", "Last")).observation.elements).toMatchObject([{ label: "Last" }]);
  await act("scroll", undefined, { direction: "top" });
  expect(await act("scroll", undefined, { direction: "up" })).toMatchObject({ effect: "none", scrolled: 0 });
});
