import { afterAll, beforeAll, expect } from "vitest";
import { startBrowser } from "../../support/browser.ts";
import { serveSite } from "../../support/site.ts";

export const labels = ({ elements }) => elements.map(({ label }) => label);
export const rowOf = ({ elements }, label) => elements.find((element) => element.label === label);

/** Puts HTML into a frame. */
export const srcdoc = (html) => `srcdoc="${html.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;

/** One browser and one tab for a test file. */
export function useTab(options = () => ({})) {
  const tab = {
    /** Loads a page, and gives the viewport's table. */
    async show(html, observing = {}) {
      await tab.page.goto(tab.site.page(html));
      return tab.observe(observing);
    },
    observe: (observing = {}) => tab.browser.jev.observe(observing),
    /**
     * Checks a page whose controls are named for where they belong: "Yes …" in the viewport's table, "Away …" only in
     * the page's, and "No …" in neither. Rows with other labels, such as scrollers, are not judged.
     */
    async check(html) {
      const named = (kind) => [...new Set(html.match(new RegExp(`\\b${kind}(?: [a-z0-9]+)+(?=[<"'&])`, "g")))].sort();
      const listed = ({ elements }, inView) =>
        elements
          .filter(
            ({ label, in_view, operations }) =>
              /^(Yes|Away|No) /.test(label) && in_view === inView && operations.join() !== "SCROLL",
          )
          .map(({ label }) => label)
          .sort();
      const viewport = await tab.show(html);
      const page = await tab.observe({ scope: "page" });
      expect({ viewport: listed(viewport, true), page: listed(page, true), away: listed(page, false) }).toEqual({
        viewport: named("Yes"),
        page: named("Yes"),
        away: named("Away"),
      });
      expect(viewport.elements.every(({ in_view }) => in_view)).toBe(true);
      return viewport;
    },
  };
  beforeAll(async () => {
    tab.site = await serveSite();
    tab.other = await serveSite({}, { host: "localhost" });
    tab.browser = await startBrowser(options(tab));
    const url = tab.site.page("<title>Start</title>");
    await tab.browser.jev.open({ url, front: true });
    tab.page = await tab.browser.pageAt(url);
  });
  afterAll(async () => {
    await tab.browser?.close();
    tab.site.close();
    tab.other.close();
  });
  return tab;
}
