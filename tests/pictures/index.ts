import { mkdirSync } from "node:fs";
import { startBrowser } from "../support/browser.ts";
import { serveSite } from "../support/site.ts";
import { openPanel, openPopup } from "../support/views.ts";
import { SHOP } from "./shop.ts";

// Remakes the README's pictures from a real run with the local provider.

const SITE = "http://shop.example";
const FOLDER = "docs/images";

const shop = await serveSite(SHOP);
const browser = await startBrowser({
  launch: { unattended: false, site: SITE },
  args: [`--host-resolver-rules=MAP shop.example ${new URL(shop.origin).host}`],
  viewport: { width: 400, height: 600 },
  deviceScaleFactor: 2,
});
try {
  const task = "find-parcel";
  await browser.jev.open({ url: SITE, task, front: true });
  const run = await browser.jev.run({
    task,
    goal: "Open your orders, then track the parcel",
    completion_text: "Out for delivery",
  });
  if (!run.verified) throw new Error(`The run ended as ${run.status}.`);
  mkdirSync(FOLDER, { recursive: true });

  const popup = await openPopup(browser);
  await popup.getByRole("button", { name: "Check again" }).click();
  await popup.getByText("Page: passed").waitFor();
  await popup.getByText("0 requests").waitFor();
  await popup.getByRole("heading", { name: "Ready" }).click();
  await popup.locator("body").screenshot({ path: `${FOLDER}/popup.png` });

  const panel = await openPanel(browser);
  await panel.getByRole("article").first().waitFor();
  await panel.locator("body").screenshot({ path: `${FOLDER}/panel.png` });
} finally {
  await browser.close();
  shop.close();
}
