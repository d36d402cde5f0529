import { afterAll, afterEach, expect } from "vitest";
import { startBrowser } from "./browser.ts";
import { failureOf } from "./clients.ts";
import { serveSite } from "./site.ts";

/** Makes a page keep, in `seen`, the input that reaches it: "click go", with a "!" if it was not trusted. */
export const RECORDER = `<script>
  seen = [];
  for (const type of ["click", "dblclick", "contextmenu", "keydown", "input", "change", "paste", "drop"])
    document.addEventListener(type, (e) => seen.push(type + " " + e.composedPath()[0].id + (e.isTrusted ? "" : "!")), true);
</script>`;

/** Drives one tab by its elements' labels. */
export function driver(jev, place) {
  async function ref(label) {
    const wanted = (element) => (typeof label === "string" ? element.label === label : label(element));
    const { elements } = await jev.observe({ ...place, scope: "page", max_items: 5000 });
    const found = elements.find(wanted);
    if (!found) throw new Error(`No ${label} among ${JSON.stringify(elements.map((element) => element.label))}`);
    return found.ref;
  }
  const act = async (action, label = undefined, more = {}) =>
    jev.act({ ...place, action, ...(label && { ref: await ref(label) }), ...more });
  /** Asserts that an action is refused with this code before it has begun. */
  async function refused(code, ...call) {
    const failure = await failureOf(act(...call));
    expect(failure).toMatchObject({ error: { code }, execution_state: "not_started" });
    return failure;
  }
  return { ref, act, refused };
}

/** One browser and one site for a test file. `visit` opens HTML or a URL in a tab, which is closed after the test. */
export async function actingBrowser(options = {}) {
  const [browser, site, otherSite] = await Promise.all([
    startBrowser(options),
    serveSite(),
    serveSite({}, { host: "localhost" }),
  ]);
  // With a listener, Playwright leaves dialogs to Jevtab.
  browser.context.on("dialog", () => {});
  afterEach(() => browser.jev.finish({}).catch(() => {}));
  afterAll(() => Promise.all([browser.close(), site.close(), otherSite.close()]));

  async function visit(html) {
    const opened = browser.context.waitForEvent("page");
    const { tab, url } = await browser.jev.open({ url: html.startsWith("http") ? html : site.page(RECORDER + html) });
    const page = await opened;
    return { tab, url, page, seen: () => page.evaluate("seen"), ...driver(browser.jev, { tab }) };
  }
  return { browser, jev: browser.jev, site, otherSite, visit };
}
