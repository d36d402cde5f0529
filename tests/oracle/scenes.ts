import { startBrowser } from "../support/browser.ts";
import { realSite } from "../support/real-pages.ts";
import { compare, settle } from "./compare.ts";

export const SIZES = [
  { width: 1280, height: 800 },
  { width: 600, height: 900 },
];

/** Clicks the first element that shows, and waits for `opened`. A page may have no such element at some size. */
const opening = (selector, opened) => async (page) => {
  const opener = page.locator(`${selector} >> visible=true`).first();
  if ((await opener.count()) === 0) return false;
  await opener.click();
  await page.locator(opened).first().waitFor();
  return true;
};

const STATES = {
  top: () => true,
  scrolled: (page) =>
    page.evaluate(
      `scrollTo({ top: (document.documentElement.scrollHeight - innerHeight) * 0.43, behavior: "instant" }), scrollY > 0`,
    ),
  menu: opening("[data-bs-toggle=dropdown]", ".dropdown-menu.show"),
  navigation: opening(".navbar-toggler", ".navbar-collapse.show"),
  modal: opening("[data-bs-toggle=modal]", ".modal.show"),
  drawer: opening(".btn[data-bs-toggle=offcanvas]", ".offcanvas.show:not(.showing)"),
  sidebar: opening(".toggler__label", "#menuToggler:checked ~ .menu-wrapper"),
  async filled(page) {
    for (const todo of ["Buy milk", "Call the bank", "Water the plants"]) {
      await page.locator("#new-todo").pressSequentially(`${todo}\n`);
      await page.getByText(todo).first().waitFor();
    }
    return true;
  },
};

const of = (site, paths, ...states) => paths.split(" ").map((path) => ({ site, path, states }));

/** Each page is judged at the top, scrolled, and in its further states. */
export const PAGES = [
  ...of("sqlite", "/index.html /lang_select.html /docs.html"),
  ...of("python", "/index.html /library/functions.html /tutorial/controlflow.html", "sidebar"),
  ...of("postgresql", "/index.html /sql-createindex.html"),
  ...of("git", "/git-rebase.html /gittutorial.html"),
  ...of("node", "/index.html /path.html"),
  ...of("django", "/index.html /intro/tutorial01.html"),
  ...of("flask", "/index.html /quickstart.html"),
  ...of("tabler", "/index.html", "menu", "navigation", "modal", "drawer"),
  ...of("tabler", "/layout-rtl.html /layout-vertical.html", "menu", "modal"),
  ...of("tabler", "/form-elements.html /tables.html /dropdowns.html /emails.html", "menu"),
  ...of("tabler", "/offcanvas.html /settings.html", "drawer"),
  ...of("tabler", "/sign-in.html /modals.html /accordion.html /tabs.html /chat.html /cookie-banner.html /buttons.html"),
  ...of("todomvc", "/examples/vanillajs/ /examples/react/ /examples/backbone/ /examples/angularjs/", "filled"),
];

/** Yields the comparison for each page, at each size and in each of its states. */
export async function* judge(pages, sizes) {
  const browser = await startBrowser();
  const sites = {};
  try {
    for (const { site } of pages) sites[site] ??= await realSite(site);
    const start = sites[pages[0].site].page("<title>Start</title>");
    await browser.jev.open({ url: start, front: true });
    const page = await browser.pageAt(start);
    const session = await browser.context.newCDPSession(page);
    const observe = async () => (await browser.jev.observe({ max_items: 5000 })).elements;
    for (const size of sizes) {
      await page.setViewportSize(size);
      for (const { site, path, states } of pages) {
        for (const state of ["top", "scrolled", ...states]) {
          if (state !== "scrolled") await page.goto(sites[site].url(path));
          await settle(page);
          if (!(await STATES[state](page))) continue;
          await page.mouse.move(0, 0);
          const scene = `${site}${path}, ${size.width}×${size.height}, ${state}`;
          yield { scene, ...(await compare({ page, session, observe })) };
        }
      }
    }
  } finally {
    await browser.close();
    for (const site of Object.values(sites)) site.close();
  }
}
