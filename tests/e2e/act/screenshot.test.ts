import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { actingBrowser } from "../../support/acting.ts";
import { failureOf } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { allowSite, answerPrompt } from "../../support/views.ts";

const { browser, jev, site, otherSite, visit } = await actingBrowser({ launch: { unattended: false } });
await allowSite(browser, site.origin);

const box = (left, colour, top = 0) =>
  `style="position:absolute;left:${left}px;top:${top}px;width:100px;height:100px;border:0;padding:0;background:${colour}"`;
const BLANK = "60,64,67";

/** The colours of a PNG at some points, as the browser decodes it. */
function coloursAt(page, data, points) {
  return page.evaluate(
    async ([data, points]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return points.map(([x, y]) => pen.getImageData(x, y, 1, 1).data.slice(0, 3).join());
    },
    [data, points],
  );
}

test("a picture blanks secret fields and other sites' frames, where a click needs a grant", async () => {
  const foreign = otherSite.page(`<body style="background:blue;height:99px" onclick="fetch('/clicked')">`);
  const { act, page } = await visit(`<div ${box(0, "red")}></div><input type=password value=hunter2 ${box(200, "lime")}>
    <iframe src="${foreign}" ${box(400, "blue")}></iframe>`);
  const { data } = await jev.screenshot({});
  expect(
    await coloursAt(page, data, [
      [50, 50],
      [250, 50],
      [450, 50],
    ]),
  ).toEqual(["255,0,0", BLANK, BLANK]);
  const [failure] = await Promise.all([
    failureOf(act("click", undefined, { x: 430, y: 30 })),
    answerPrompt(browser, "refuse"),
  ]);
  expect(failure).toMatchObject({ error: { code: "site_not_allowed" }, execution_state: "not_started" });
  expect(otherSite.requests).not.toContain("/clicked");
  await Promise.all([act("click", undefined, { x: 430, y: 30 }), answerPrompt(browser, "task")]);
  await expect.poll(() => otherSite.requests).toContain("/clicked");
});

test("an element's picture is scrolled to, cropped, and written only to a new file", async () => {
  const { ref, page } = await visit(`<button aria-label=Far ${box(30, "lime", 2000)}></button>`);
  const out = join(scratch(), "far.png");
  const command = ["screenshot", "--ref", await ref("Far"), "--out", out];
  expect((await browser.cli(command)).json).toMatchObject({ out, area: { width: 100, height: 100 } });
  expect(
    await coloursAt(page, readFileSync(out, "base64"), [
      [2, 2],
      [97, 97],
    ]),
  ).toEqual(["0,255,0", "0,255,0"]);
  expect((await browser.cli(command)).json.error.code).toBe("already_exists");
});

test("over MCP it is an image, and its marks never touch the page", async () => {
  const { tab, page } = await visit(`<button ${box(50, "lime", 50)}>Go</button>
    <script>changes = 0; onload = () => new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true })</script>`);
  const agent = await browser.mcp();
  const { content, text } = await agent.call("jev_screenshot", { tab, marks: true });
  await agent.close();
  expect([content[0].mimeType, text]).toEqual(["image/png", expect.stringContaining('button "Go"')]);
  expect(await coloursAt(page, content[0].data, [[50, 100]])).toEqual(["214,0,108"]);
  expect(await page.evaluate("changes")).toBe(0);
});
