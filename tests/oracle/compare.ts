import { pageFacts } from "./page-facts.ts";
import { textIn, usableIn } from "./usable.ts";

const TRIES = 4;

/** Ends every transition, and waits for the page to be drawn. */
export function settle(page) {
  return page.evaluate(`(async () => {
    for (let pass = 0; pass < 2; pass++) {
      for (const animation of document.getAnimations()) {
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
      }
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    }
  })()`);
}

/** The id of the one node that a row's selector finds. */
async function idOf({ selector }, session) {
  const expression = `${JSON.stringify(selector)}.split(" |> ").reduce((frame, part) => {
    const found = (frame?.contentDocument ?? document).querySelectorAll(part);
    return found.length === 1 ? found[0] : undefined;
  }, undefined)`;
  const { objectId } = (await session.send("Runtime.evaluate", { expression })).result;
  return objectId && (await session.send("DOM.describeNode", { objectId })).node.backendNodeId;
}

/** The table and the oracle's list, from a moment in which the page stood still. */
async function bothViews({ page, session, observe }) {
  const layout = (rows) => JSON.stringify(rows.map(({ ref, rect }) => [ref, rect]));
  for (let left = TRIES; left > 0; left--) {
    await settle(page);
    const rows = await observe();
    const ids = await Promise.all(rows.map((row) => idOf(row, session)));
    const usable = await usableIn(await pageFacts(session));
    if (layout(await observe()) === layout(rows)) return { rows, ids, usable };
  }
  throw new Error(`${page.url()} never stood still.`);
}

/** Whether moving the real pointer onto a row makes a control usable that was not. */
async function reveals({ rect }, usable, { page, session }) {
  const known = new Set(usable.map(([{ id }]) => id));
  const middle = (start, size, end) => (Math.max(start, 0) + Math.min(start + size, end)) / 2;
  const { width, height } = page.viewportSize();
  await page.mouse.move(middle(rect.x, rect.width, width), middle(rect.y, rect.height, height));
  await settle(page);
  const shown = await usableIn(await pageFacts(session));
  await page.mouse.move(0, 0);
  return shown.some(([{ id }]) => !known.has(id));
}

function described(node) {
  const { id, class: classes } = node.attributes;
  const box = node.boxes[0]?.map(Math.round);
  return `<${node.name}${id ? ` id="${id}"` : ""}${classes ? ` class="${classes}"` : ""}> "${textIn(node).slice(0, 40)}" at ${box}`;
}

/** Compares the viewport's table with the oracle. A second row for one control is an extra one. */
export async function compare(tab) {
  const { rows, ids, usable } = await bothViews(tab);
  const unmatched = new Set(usable);
  const extra = [];
  for (const [place, row] of rows.entries()) {
    const match = [...unmatched].find((nodes) => nodes.some(({ id }) => id === ids[place]));
    if (unmatched.delete(match) || (row.operations.join() === "HOVER" && (await reveals(row, usable, tab)))) continue;
    extra.push(
      `${row.role} "${row.label.slice(0, 40)}" ${row.operations} ${row.selector} at ${Object.values(row.rect)}`,
    );
  }
  return { agreed: rows.length - extra.length, extra, missed: [...unmatched].map(([node]) => described(node)) };
}
