import { attachToPage } from "./devtools.ts";
import { refFinder } from "./peers.ts";

// The floor is the least that a tool of Jevtab's shape could do: one round trip to the extension, and a bare script that
// asks the browser only what a table cannot do without. It has no accessible names, contexts, redaction, frames, shadow
// roots, approval rules or validation, it loses a fixed box whose parent is off screen, and its rows skip every hop.

/** Lists the controls and the text in view, or with `whole` every control. It runs in the page. */
const BARE_SCAN = `(whole) => {
  const CONTROL = "a[href], button, input, select, textarea, summary, [role=button], [role=tab], [role=menuitem]";
  const lines = [];
  const range = new Range();
  const [width, height] = [innerWidth, innerHeight];
  const touches = (box) => box.bottom >= 0 && box.top <= height && box.right >= 0 && box.left <= width;
  window.listed = [];
  window.inView = [];
  const visit = (element, near, pointing, enclosed) => {
    if (!element.checkVisibility()) return;
    const pointer = getComputedStyle(element).cursor === "pointer";
    const control = element.matches(CONTROL) || (pointer && !pointing);
    const box = (near || control) && element.getBoundingClientRect();
    const shows = box && touches(box);
    if (!shows && !whole) return;
    const inside = shows && box.top >= 0 && box.bottom <= height;
    if (inside && !enclosed) inView.push(element);
    if (control && element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) {
      const hit = shows && document.elementFromPoint(box.x + box.width / 2, Math.min(box.y + box.height / 2, height - 1));
      const role = element.href ? "link" : element.localName === "input" ? element.type : "button";
      const name = (element.labels?.[0] ?? element).textContent.trim().replace(/\\s+/g, " ");
      if (!shows || element.contains(hit)) lines.push(listed.push(element) + " " + role + ' "' + name + '" ' + (element.href ?? ""));
    }
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === 1) visit(child, shows, pointer, inside);
      else if (shows && !control && child.nodeType === 3 && child.data.trim()) {
        range.selectNode(child);
        if (touches(range.getBoundingClientRect())) lines.push(child.data);
      }
    }
  };
  visit(document.body, true, false, false);
  return lines.join("\\n");
}`;

/** The page's rows, as the bare script gives them. */
export function bareScan(page, whole = false) {
  return page.evaluate(`(window.bareScan ??= ${BARE_SCAN})(${whole})`);
}

/**
 * How long the debugger takes to list the listeners that the last bare scan's controls may have: those of the whole
 * document, or of the parts in view if that is quicker. Nothing else finds a control that only a script makes one.
 */
export async function listenersMs(page, whole) {
  const handleOf = async (expression) => (await page.send("Runtime.evaluate", { expression })).result.objectId;
  const time = async (handles) => {
    const start = performance.now();
    await Promise.all(handles.map((objectId) => page.send("DOMDebugger.getEventListeners", { objectId, depth: -1 })));
    return performance.now() - start;
  };
  const all = await time([await handleOf("document")]);
  if (whole) return all;
  const parts = Array.from({ length: await page.evaluate("inView.length") }, (_, place) => `inView[${place}]`);
  return Math.min(all, await time(await Promise.all(parts.map(handleOf))));
}

/** The floor as a tool, in a tab that Jevtab does not work in. Its step waits for the next page, or else for one timer. */
export async function startFloor(bench) {
  const { browser, roundTrip } = await bench.jevtab();
  const page = bench.keep(await attachToPage(browser.ready.profile, "about:"));
  await page.send("Page.enable");
  const loading = (work) => Promise.all([page.next("Page.loadEventFired"), work]);
  return {
    open: (url) => loading(page.send("Page.navigate", { url })),
    evaluate: async (expression) => JSON.stringify(await page.evaluate(expression)),
    observe: ({ scope } = {}) => roundTrip().then(() => bareScan(page, scope === "page")),
    refOf: refFinder(/^(\d+) /),
    async step(ref) {
      await roundTrip();
      const { leaves, ...point } = await page.evaluate(`{
        const target = listed[${ref} - 1];
        target.scrollIntoViewIfNeeded();
        const { x, y, width, height } = target.getClientRects()[0];
        ({ x: x + width / 2, y: y + height / 2, leaves: Boolean(target.href) });
      }`);
      const press = { button: "left", clickCount: 1 };
      const click = Promise.all(
        [{ type: "mouseMoved" }, { type: "mousePressed", ...press }, { type: "mouseReleased", ...press }].map((event) =>
          page.send("Input.dispatchMouseEvent", { ...event, ...point }),
        ),
      );
      await (leaves ? loading(click) : click.then(() => page.evaluate("new Promise((done) => setTimeout(done))")));
      return bareScan(page);
    },
  };
}
