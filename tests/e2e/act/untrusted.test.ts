import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { actingBrowser } from "../../support/acting.ts";
import { DIST } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";

// A password manager puts a frame of its own in the page, and the browser then keeps other extensions' debuggers out.
const manager = scratch();
const files = {
  "manifest.json": JSON.stringify({
    manifest_version: 3,
    name: "Password manager",
    version: "1",
    content_scripts: [{ matches: ["http://*/*"], js: ["menu.js"] }],
    web_accessible_resources: [{ matches: ["http://*/*"], resources: ["menu.html"] }],
  }),
  "menu.html": "Logins",
  "menu.js": `addEventListener("focusin", ({ target }) => {
    if (target.name !== "login" || document.querySelector("iframe")) return;
    const frame = Object.assign(document.createElement("iframe"), { src: chrome.runtime.getURL("menu.html") });
    frame.onload = () => document.body.classList.add("managed");
    document.body.append(frame);
  });`,
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(manager, name), text);
const { jev, visit } = await actingBrowser({ args: [`--load-extension=${DIST}extension,${manager}`] });

test("when the debugger is lost in mid-typing, each character still arrives once", async () => {
  const { act, page } = await visit(`<input name=login aria-label=Login>`);
  const text = "0123456789".repeat(28);
  expect(await act("type", "Login", { text })).toMatchObject({ execution_state: "confirmed", trusted: false });
  expect(await page.inputValue("input")).toBe(text);
  expect((await jev.status()).enabled).toBe(true);
});

test("without the debugger, content-script events serve and are reported as untrusted", async () => {
  const { act, refused, page, seen } = await visit(`<form onsubmit="sent=[q.value,size.value,ok.checked];return false">
    <input name=login aria-label=Login><input id=q aria-label=Query value=old><select id=size aria-label=Size><option>S<option>L</select>
    <input id=ok type=checkbox aria-label=Exact><button id=find>Search</button></form>
    <div role=button draggable=true ondragstart="event.dataTransfer.setData('text/plain','7')">Card</div><br>
    <div role=button ondragover="return false" ondrop="got=event.dataTransfer.getData('text/plain')">Done</div>`);
  await act("focus", "Login");
  await page.waitForSelector(".managed");
  const { elements } = await jev.observe({});
  for (const step of [
    ["fill", "Query", { text: "new" }],
    ["select", "Size", { option: "L" }],
    ["check", "Exact"],
    ["press", "Query", { key: "Enter" }],
    ["drag", "Card", { to_ref: elements.find(({ label }) => label === "Done").ref }],
  ]) {
    expect(await act(...step)).toMatchObject({ execution_state: "confirmed", trusted: false });
  }
  expect(await page.evaluate("[...sent, got]")).toEqual(["new", "L", true, "7"]);
  expect(await seen()).toContain("click ok!");
  await refused("action_failed", "resize", undefined, { width: 400, height: 400 });
});
