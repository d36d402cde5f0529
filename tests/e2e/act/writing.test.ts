import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { actingBrowser } from "../../support/acting.ts";
import { failureOf } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";

const { browser, visit } = await actingBrowser();
const UNICODE = "Ünï 한국어 中文 👩‍👩‍👧 e\u0301 مرحبا <b>&";

test("fill replaces and type appends, for any text", async () => {
  const { act, page, seen } = await visit(`<input id=a aria-label=A value=old><textarea id=b aria-label=B>x</textarea>
    <input id=m type=email aria-label=Mail value=me@ex><input id=n type=number aria-label=Count value=1>`);
  expect(await act("fill", "A", { text: UNICODE })).toMatchObject({ effect: "dom", value: UNICODE });
  await act("type", "B", { text: `\t${UNICODE}\r\nend` });
  await act("type", "Mail", { text: "ample.org" });
  await act("type", "Count", { text: "2" });
  expect(await page.evaluate("[a.value, b.value, m.value, n.value]")).toEqual([
    UNICODE,
    `x\t${UNICODE}\nend`,
    "me@example.org",
    "12",
  ]);
  await act("fill", "A", { text: "" });
  expect(await page.evaluate("a.value")).toBe("");
  expect((await seen()).filter((event) => event.endsWith("!"))).toEqual([]);
});

test("a field keeps its ref when its text overflows, and a number has no limit of length", async () => {
  const { act, page } = await visit(
    `<form><textarea id=a aria-label=Notes></textarea><input id=b aria-label=Count type=number maxlength=2>`,
  );
  const { observation } = await act("fill", "Count", { text: "1234" });
  const { ref } = observation.elements.find(({ label }) => label === "Notes");
  await act("fill", undefined, { ref, text: "line\n".repeat(50) });
  await act("fill", undefined, { ref, text: "short" });
  expect(await page.evaluate("[a.value, b.value]")).toEqual(["short", "1234"]);
});

test("type counts the text that stays against a field's limit, whatever is selected", async () => {
  const { act, page, refused } = await visit("<input id=a aria-label=Code maxlength=4 value=abc>");
  await act("select_text", "Code");
  await refused("bad_input", "type", "Code", { text: "de" });
  await act("select_text", "Code", { text: "b" });
  await refused("bad_input", "type", undefined, { text: "xyz" });
  await act("type", undefined, { text: "xy" });
  expect(await page.evaluate("a.value")).toBe("axyc");
});

test("an input that a framework controls, and an editor that keeps its own model, get the text", async () => {
  const { act, page } =
    await visit(`<input id=a aria-label=A><div id=e contenteditable aria-label=Editor>old</div><script>
    state = ""; model = "old";
    a.oninput = () => { state = a.value.toUpperCase(); a.value = state; };
    e.onbeforeinput = (event) => {
      event.preventDefault();
      model = (getSelection().isCollapsed ? model : "") + event.data;
      e.textContent = model;
      getSelection().collapse(e, 1);
    };</script>`);
  expect((await act("fill", "A", { text: "abc" })).value).toBe("ABC");
  await act("fill", "Editor", { text: "new" });
  await act("type", "Editor", { text: " words" });
  expect(await page.evaluate("[state, model]")).toEqual(["ABC", "new words"]);
});

test("a field that throws the text away is a failure, and a mask is not", async () => {
  const { act } = await visit(`<input aria-label=Stuck oninput="value='no'">
    <input aria-label=Phone oninput="value=value.replace(/(...)(.*)/,'($1) $2')">`);
  expect(await failureOf(act("fill", "Stuck", { text: "yes" }))).toMatchObject({
    error: { message: expect.stringMatching(/holds "no"/) },
  });
  expect((await act("fill", "Phone", { text: "5551234" })).value).toBe("(555) 1234");
});

test("nothing is written where the focus has gone elsewhere", async () => {
  const { act, refused, page } =
    await visit(`<input aria-label=Decoy onfocus="other.focus()"><input id=other aria-label=Other>
    <input id=hop aria-label=Hop oninput="value.length==2&&other.focus()">`);
  expect((await refused("target_unusable", "fill", "Decoy", { text: "x" })).error.message).toContain("Other");
  expect((await failureOf(act("type", "Hop", { text: "abcd" }))).error.message).toContain("after 2 of 4");
  expect(await page.evaluate("[hop.value, other.value]")).toEqual(["ab", ""]);
});

test("a field that cannot take the text is refused untouched", async () => {
  const { refused, seen } =
    await visit(`<input aria-label=Fixed readonly><input aria-label=Off disabled><button>Go</button>
    <input aria-label=Short maxlength=3><input aria-label=Day type=date><input aria-label=Count type=number>`);
  await refused("target_unusable", "fill", "Fixed", { text: "x" });
  await refused("target_disabled", "fill", "Off", { text: "x" });
  await refused("target_unusable", "fill", "Go", { text: "x" });
  await refused("target_unusable", "type", undefined, { text: "x" });
  await refused("bad_input", "fill", "Short", { text: "four" });
  await refused("bad_input", "fill", "Short", { text: "a\nb" });
  await refused("bad_input", "fill", "Count", { text: "many" });
  expect((await refused("bad_input", "fill", "Day", { text: "1/2/30" })).error.message).toContain("2030-12-31");
  await refused("bad_input", "fill", "Short");
  await refused("bad_input", "click", "Go", { text: "ignored" });
  expect(await seen()).toEqual([]);
});

test("dates and sliders are set whole, and a password is never read back", async () => {
  const { act, page } = await visit(`<input id=d type=date aria-label=Day onchange="day=value">
    <input id=r type=range aria-label=Level><input id=p type=password aria-label=Password>`);
  await act("fill", "Day", { text: "2031-02-03" });
  await act("fill", "Level", { text: "70" });
  expect(JSON.stringify(await act("fill", "Password", { text: "hunter2-canary" }))).not.toContain("canary");
  expect(await page.evaluate("[day, r.value, p.value]")).toEqual(["2031-02-03", "70", "hunter2-canary"]);
});

test("a last newline in a one-line field is Enter", async () => {
  const { act, page } = await visit(`<form onsubmit="sent=q.value;return false"><input id=q aria-label=Query></form>`);
  await act("fill", "Query", { text: "cats\n" });
  expect(await page.evaluate("sent")).toBe("cats");
});

test("press takes keys and shortcuts, but not the user's clipboard", async () => {
  const { act, refused, page } = await visit(`<input id=a aria-label=A value=abc><button id=b>B</button>
    <script>onkeydown = (e) => (last = [e.key, e.code, e.ctrlKey, e.shiftKey])</script>`);
  await act("focus", "A");
  await act("press", undefined, { key: "ControlOrMeta+A" });
  await act("press", undefined, { key: "Shift+z" });
  await act("press", undefined, { key: "Tab" });
  expect(await page.evaluate("[a.value, document.activeElement.id]")).toEqual(["Z", "b"]);
  await act("press", "A", { key: "ctrl+shift+k" });
  expect(await page.evaluate("last")).toEqual(["K", "KeyK", true, true]);
  await refused("bad_input", "press", "A", { key: "Control+v" });
  await refused("bad_input", "press", "A", { key: "Entr" });
});

test("paste gives text and cells to the page, and leaves the clipboard alone", async () => {
  await browser.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { act, page } =
    await visit(`<textarea id=t aria-label=Note>a</textarea><div role=application tabindex=0 aria-label=Sheet
    onpaste="cells=['text/plain','text/html'].map(t=>event.clipboardData.getData(t));return false">Sheet</div>`);
  await page.evaluate("navigator.clipboard.writeText('mine')");
  await act("paste", "Note", { text: "b\nc" });
  await act("paste", "Sheet", { text: "1\t<2>\n3\t4" });
  expect(await page.evaluate("[t.value, ...cells]")).toEqual([
    "ab\nc",
    "1\t<2>\n3\t4",
    expect.stringContaining("<td>&lt;2&gt;</td>"),
  ]);
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe("mine");
});

test("select_text selects in prose and in a field, where typing then replaces it", async () => {
  const { act, refused, page } = await visit(
    `<p>One <b>two</b>\n three four</p><input id=a aria-label=A value="red fox">`,
  );
  await act("select_text", undefined, { text: "two three" });
  expect(await page.evaluate("getSelection().toString()")).toBe("two three");
  await act("select_text", "A", { text: "red" });
  await act("type", undefined, { text: "grey" });
  expect(await page.evaluate("a.value")).toBe("grey fox");
  await refused("target_unusable", "select_text", "A", { text: "wolf" });
});

test("select sends one change to a native select, and lists the options that exist", async () => {
  const { act, refused, page, seen } = await visit(`<select id=s aria-label=Size><option>Small<option disabled>Medium
    <option value=l>Large<option>Huge</select><select id=m multiple aria-label=Tags><option>a<option selected>b<option>c</select>`);
  expect((await refused("no_such_option", "select", "Size", { option: "Tiny" })).error.message).toContain(
    '"Small", "Medium"',
  );
  await refused("target_disabled", "select", "Size", { option: "Medium" });
  expect((await act("select", "Size", { option: "l" })).value).toBe("Large");
  expect((await seen()).filter((event) => event.startsWith("change"))).toEqual([expect.stringMatching(/^change s/)]);
  expect((await act("select", "Size", { option: "small" })).value).toBe("Small");
  await act("select", "Tags", { options: ["a", "c"] });
  expect(await page.evaluate("[s.value, [...m.selectedOptions].map((o) => o.value)]")).toEqual(["Small", ["a", "c"]]);
});

test("select opens a slow ARIA combobox once, and closes it if the option is not there", async () => {
  const { act, refused, page } =
    await visit(`<button id=box role=combobox aria-label=City aria-expanded=false aria-controls=list>Pick</button>
    <ul id=list role=listbox></ul><script>
    toggles = 0; delay = 0;
    const close = () => { box.ariaExpanded = false; list.innerHTML = ""; };
    box.onclick = () => { toggles++; box.ariaExpanded = true; setTimeout(() => (list.innerHTML = "<li role=option>Oslo<li role=option>Lima"), delay); };
    list.onclick = (e) => { box.textContent = e.target.textContent; close(); };
    onkeydown = (e) => e.key == "Escape" && close();</script>`);
  expect((await refused("no_such_option", "select", "City", { option: "Rome" })).options).toEqual(["Oslo", "Lima"]);
  expect(await page.evaluate("toggles = 0, delay = 2400, box.ariaExpanded")).toBe("false");
  await act("select", "City", { option: "Lima" });
  expect(await page.evaluate("[box.textContent, toggles]")).toEqual(["Lima", 1]);
});

test("upload fills a hidden file input or a drop zone, and refuses a missing file", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "real.bin"), Buffer.from([0, 255, 128]));
  symlinkSync(join(folder, "real.bin"), join(folder, "photo.png"));
  const { act, ref, refused, page, seen } = await visit(`<div><button>Attach</button><input id=f type=file hidden></div>
    <div role=button ondragover="return false" ondrop="dropped=event.dataTransfer.files[0].name;return false">Zone</div>`);
  await refused("file_unreadable", "upload", "Attach", { files: [join(folder, "absent")] });
  await refused("file_unreadable", "upload", "Attach", { files: [folder] });
  expect(await seen()).toEqual([]);
  expect(
    (await browser.cli(["act", "upload", "--ref", await ref("Attach"), "--file", "photo.png"], { cwd: folder })).code,
  ).toBe(0);
  await act("upload", "Zone", { files: [join(folder, "real.bin")] });
  const got = "f.files[0].bytes().then((bytes) => [f.files[0].name, f.files[0].type, [...bytes], dropped])";
  expect(await page.evaluate(got)).toEqual(["photo.png", "image/png", [0, 255, 128], "real.bin"]);
});

test("a page that answers a field only in its next frame is waited for", async () => {
  const { act } = await visit(`<input aria-label=Plain><p id=out></p>
    <input aria-label=Drawn oninput="requestAnimationFrame(() => out.textContent = 'Drew ' + this.value)">
    <input aria-label=Undone oninput="setTimeout(() => requestAnimationFrame(() => this.value = ''))">`);
  for (const text of ["a", "b", "c"]) {
    await act("fill", "Plain", { text });
    expect((await act("fill", "Drawn", { text })).observation.text).toContain(`Drew ${text}`);
    await expect(act("fill", "Undone", { text })).rejects.toThrow('holds ""');
  }
});
