import { readFileSync } from "node:fs";
import { chromium } from "playwright";
import { findBrowser } from "../../native-host/src/launch/find-browser.ts";

// Browsers take an extension's icons only as bitmaps. This draws them from the SVG files beside them:
// node scripts/dev/run.mjs tests/pictures/icons.ts

const SIZES = { on: [16, 32, 48, 128], off: [16, 32] };

const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage();
for (const [name, sizes] of Object.entries(SIZES)) {
  await page.setContent(`<body style="margin: 0">${readFileSync(`extension/icons/${name}.svg`, "utf8")}`);
  for (const size of sizes) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: `extension/icons/${name}-${size}.png`, omitBackground: true });
  }
}
await browser.close();
