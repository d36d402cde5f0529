import { afterAll, afterEach, beforeAll } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";
import { startStandIn } from "../../support/stand-in.ts";

/** One browser, site and stand-in for a file's tests. `launch` and `env` are as for `startBrowser`. */
export function useRunner({ launch = {}, env = () => ({}) } = {}) {
  const it = {
    /** Opens a page with this HTML, and gives its Playwright page. */
    async open(html) {
      const url = it.site.page(html);
      await it.jev.open({ url });
      return it.browser.pageAt(url);
    },
    /** Runs with the stand-in following `script`, and counts its requests from nought. */
    run(script, input, options) {
      it.standIn.script = script;
      it.standIn.requests.length = 0;
      return it.jev.run(input, options);
    },
    sent: () => it.standIn.requests.map(({ raw }) => raw).join("\n"),
  };
  beforeAll(async () => {
    it.site = await serveSite();
    it.standIn = await startStandIn();
    it.browser = await startBrowser({
      launch: { provider: "jev", site: it.site.origin, ...launch },
      env: { ...it.standIn.env, ...env() },
    });
    it.jev = it.browser.jev;
  });
  afterEach(async () => {
    it.standIn.reset();
    await it.jev.finish();
  });
  afterAll(async () => {
    await it.browser.close();
    it.standIn.close();
    it.site.close();
  });
  return it;
}

/** A button that counts its clicks in `window.clicks`, and then runs `then`. */
export function button(label, then = "") {
  return `<button onclick="window.clicks = (window.clicks ?? 0) + 1; ${then}">${label}</button>`;
}

export const show = (text) =>
  `document.body.append(Object.assign(document.createElement('p'), {textContent: '${text}'}))`;

export const clicksOn = (page) => page.evaluate(() => window.clicks ?? 0);
