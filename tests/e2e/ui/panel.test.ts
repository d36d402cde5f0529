import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SHOP } from "../../pictures/shop.ts";
import { startBrowser, until } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";
import { click, firstOffered, pick, startStandIn } from "../../support/stand-in.ts";
import { openPanel, switchOff } from "../../support/views.ts";

const MARKUP = "<img src=x><b>now</b>";
const TOKEN = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";
let browser;
let jev;
let shop;
let panel;

const show = (name, page = panel) => page.getByRole("tab", { name }).click();

async function play(goal, pasted) {
  await show("Playground");
  await panel.getByLabel("Goal").fill(goal);
  await panel.getByLabel(pasted ? "Pasted" : "This tab").check();
  if (pasted) await panel.getByRole("textbox", { name: "Candidates" }).fill(pasted);
  await panel.getByRole("button", { name: "Decide" }).click();
  return panel.getByRole("article").filter({ hasText: goal }).or(panel.getByRole("alert")).innerText();
}

async function exported() {
  const [download] = await Promise.all([panel.waitForEvent("download"), panel.getByText("Export report").click()]);
  return readFileSync(await download.path(), "utf8");
}

beforeAll(async () => {
  [jev, shop] = await Promise.all([startStandIn(), serveSite(SHOP)]);
  jev.script = firstOffered(click("Track parcel", { p: 0.91 }), click("Your orders", { p: 0.84 }));
  browser = await startBrowser({ launch: { provider: "jev", unattended: false, site: shop.origin }, env: jev.env });
  await browser.jev.open({ url: shop.url(`/?access_token=${TOKEN}`), front: true });
  panel = await openPanel(browser);
});

afterAll(async () => {
  await browser?.close();
  await jev.close();
  shop.close();
});

test("the timeline shows each step of a run live, with exactly what was sent", async () => {
  await panel.getByText("No decisions yet").waitFor();
  const run = await browser.jev.run({ goal: `Track my parcel ${MARKUP}`, completion_text: "Out for delivery" });
  expect(run.status).toBe("verified");
  const newest = panel.getByRole("article").first();
  await expect
    .poll(() => newest.innerText())
    .toMatch(
      /Confidence \d+%.*CLICK.*link "Track parcel".*Navigated.*Verified.*91%.*Decide [\d.]+ m?s.*Act .*[\d,]+ tokens/s,
    );
  expect(await panel.getByRole("article").count()).toBe(2);
  expect(await newest.innerText()).toContain(MARKUP);
  expect(await panel.locator("main img, main b").count()).toBe(0);
  await newest.getByText("What was sent to Jev").click();
  await newest.getByLabel("Show the exact bytes").check();
  await expect.poll(() => newest.getByRole("textbox").inputValue()).toBe(String(jev.requests.at(-1).raw));
});

test("the arrow keys reach Health, which gives each link's latency", async () => {
  await panel.getByRole("tab", { name: "Timeline" }).press("ArrowLeft");
  expect(await panel.locator(":focus").innerText()).toBe("Health");
  await panel.getByRole("button", { name: "Check again" }).click();
  await expect
    .poll(() => panel.getByRole("tabpanel").innerText())
    .toMatch(/(passed · [\d.]+ m?s.*){4}Agent\s+skipped/s);
});

test("the export holds figures alone, and text only on request and masked", async () => {
  const plain = await exported();
  expect(JSON.parse(plain)).toMatchObject({ version: 1, readiness: "ready", timeline: [{ operation: "CLICK" }, {}] });
  expect(plain).not.toMatch(/parcel|orders|127\.0\.0\.1/i);
  await panel.getByLabel("Also goals").check();
  const full = await exported();
  expect(JSON.parse(full).timeline[1]).toMatchObject({ target: 'link "Track parcel"', sent: [{ questions: {} }] });
  for (const secret of [TOKEN, jev.key]) expect(plain + full).not.toContain(secret);
});

test("the playground decides on the live tab or on what is pasted, and executes nothing", async () => {
  await browser.jev.act({ action: "back" });
  const observation = await browser.jev.observe({});
  expect(await play("Find my parcel")).toMatch(/CLICK.*link "Track parcel".*Observe.*What was sent to Jev/s);
  expect(await play("Follow it", JSON.stringify(observation))).toMatch(/CLICK.*link "Track parcel"/s);
  expect(await play("Anything", "{ not JSON")).toContain("The pasted table is not valid JSON.");
  jev.script = pick("Billing", { p: 0.8 });
  expect(await play("Change my card", "Profile\nBilling\n\nSign out")).toMatch(/Billing\s+80%/);
  expect((await browser.jev.observe({})).url).toBe(shop.url("/orders"));
});

test("the element table lights up the row under the pointer, and says why others are left out", async () => {
  await show("Elements");
  const row = (text) => panel.getByRole("row").filter({ hasText: text }).first();
  expect(await row("Close menu").innerText()).toContain("Off the canvas");
  expect(await row("Accept cookies").innerText()).toContain("Hidden");

  const page = await browser.pageAt(shop.url("/orders"));
  // The mark does not move with a clip, so each clip runs from the page's corner to just below a text.
  async function look(text) {
    const { y, height } = await page.getByText(text).boundingBox();
    return (await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: y + height - 4 } })).toString("base64");
  }
  const [target, bystander] = [await look("Download invoice"), await look("Track parcel")];
  const before = await browser.jev.observe({});
  await row("Download invoice").hover();
  await until(async () => (await look("Download invoice")) !== target);
  expect(await look("Track parcel")).toBe(bystander);
  expect((await browser.jev.observe({})).elements).toEqual(before.elements);
  await panel.getByRole("heading").first().hover();
  await until(async () => (await look("Download invoice")) === target);
});

test("while OFF the panel reads no page, and the history can still be cleared", async () => {
  await switchOff(browser);
  await panel.getByText("Jevtab is OFF, so it reads no page.").waitFor();
  expect(await panel.getByRole("row").count()).toBe(0);
  await show("Timeline");
  await panel.getByRole("button", { name: "Clear history" }).click();
  await panel.getByText("No decisions yet").waitFor();
  await show("Health");
  expect(JSON.parse(await exported()).timeline).toEqual([]);
});

test("a Korean browser gets Korean, and with no key the playground uses local", async () => {
  const korean = await startBrowser({ launch: false, locale: "ko-KR" });
  try {
    const page = await openPanel(korean);
    await show("플레이그라운드", page);
    await page.getByText("키가 없어 로컬로 결정합니다.").waitFor();
    await page.getByLabel("목표").fill("주문 내역 열기");
    await page.getByLabel("붙여넣기").check();
    await page.getByRole("textbox", { name: "후보" }).fill("장바구니\n주문 내역\n고객 센터");
    await page.getByRole("button", { name: "결정 보기" }).click();
    expect(await page.locator(".target").innerText()).toBe("주문 내역");
    expect(await page.getByRole("article").innerText()).toContain("보낸 내용 없음");
  } finally {
    await korean.close();
  }
});
