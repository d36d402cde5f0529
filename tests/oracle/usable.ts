import { ancestry, subtree } from "./page-facts.ts";

// The oracle's own answer to "what could a person use in this viewport?"

const WIDGET =
  /^(?:button|checkbox|combobox|link|menuitem\w*|option|radio|searchbox|slider|spinbutton|switch|tab|textbox|treeitem|DisclosureTriangle\w*|ColorWell|Date|DateTime|InputTime|doc-(?:noteref|backlink))$/;
const CLICK = /^(?:click|dblclick|contextmenu|mousedown|mouseup|pointerdown|pointerup)$/;
const FIELD = /^(?:input|select|textarea|button)$/;
/** Hit tests lie this many pixels apart, or on a large box in a grid of this many across and down. */
const SPACING = 8;
const GRID = 7;

const listens = (node) => node.events.some((type) => CLICK.test(type));
const points = (node) => node.style?.cursor === "pointer";

export function textIn(node, except = () => false) {
  if (node.name === "#text") return node.boxes.length > 0 ? node.value.trim() : "";
  return node.children.map((child) => (except(child) ? "" : textIn(child, except))).join("");
}

function isWidget(node) {
  if ([...ancestry(node.parent)].some((one) => one.name === "select" || one.ax?.editable === "richtext")) return false;
  if (node.name === "select" || (node.ax?.editable === "richtext" && node.ax.focusable)) return !/^#/.test(node.name);
  if (WIDGET.test(node.ax?.role ?? "")) return true;
  // The accessibility tree leaves out what is `aria-hidden`, and a field that only its label shows.
  return FIELD.test(node.name) || (node.name === "a" && "href" in node.attributes);
}

function labelled(label, all) {
  const { for: id } = label.attributes;
  if (id === undefined) return [...subtree(label)].find((node) => FIELD.test(node.name));
  return all.find((node) => node.attributes.id === id && node.frame === label.frame);
}

/** Whether a click on an element runs script that is meant for it, and not for the controls or the page that it holds. */
function isScripted(node, owners, { width, height }) {
  if (!node.style || /^(?:#|::|html$|body$)/.test(node.name) || owners.has(node)) return false;
  const above = [...ancestry(node.parent)];
  if (above.some((one) => owners.has(one))) return false;
  const delegated = points(node) && !points(above.find((one) => one.style)) && above.some(listens);
  if (!listens(node) && !delegated) return false;
  if (points(node)) return true;
  const [[, , across, down] = []] = node.boxes;
  if (Math.min(across, width) * Math.min(down, height) > (width * height) / 2) return false;
  return ![...subtree(node)].some((one) => owners.has(one) && one.boxes.length > 0);
}

/** The bars and dots of a chart have no names and no pointer cursor, and count as one control: the chart. */
function isMark(node) {
  if (!/^(?:path|rect|circle|ellipse|line|polygon|polyline)$/.test(node.name) || points(node) || node.ax?.name)
    return false;
  return node.parent.children.some((other) => other !== node && other.name === node.name);
}

function scrolls({ name, style, client, scroll }) {
  if (!style || !client?.length || /^(?:html|body|textarea|select)$/.test(name)) return false;
  const overflows = (axis, size) => /auto|scroll/.test(style[`overflow-${axis}`]) && scroll[size] > client[size] + 1;
  return overflows("x", 2) || overflows("y", 3);
}

function isPainted(node) {
  // A page makes these transparent, and draws its own in the same place.
  const redrawn = node.name === "select" || /^(?:checkbox|radio|file|range|color)$/.test(node.attributes.type);
  const layers = [...ancestry(redrawn ? node.parent : node)];
  return node.style?.visibility === "visible" && layers.every(({ style }) => style?.opacity !== "0");
}

/** A grid over the part of a box that is in the viewport. A box of one pixel is for screen readers. */
function gridOver([x, y, across, down], { width, height }) {
  const along = (start, end) => {
    if (end - start < 1.5) return [];
    const gaps = Math.min(GRID - 1, Math.ceil((end - start) / SPACING));
    return Array.from({ length: gaps + 1 }, (_, step) => Math.floor(start + 1 + ((end - start - 2) * step) / gaps));
  };
  const rows = along(Math.max(y, 0), Math.min(y + down, height));
  return along(Math.max(x, 0), Math.min(x + across, width)).flatMap((column) => rows.map((row) => [column, row]));
}

/** Whether a hit test anywhere on some surfaces gives a node that `accepts` takes. */
async function isReached(surfaces, accepts, facts, throughGlass = false) {
  const parts = surfaces.filter(isPainted).flatMap((surface) => [...subtree(surface)].slice(0, 12));
  const boxes = parts.flatMap((part) => part.boxes);
  const within = ([x, y, across, down], [left, top, width, height]) =>
    x >= left && y >= top && x + across <= left + width && y + down <= top + height;
  for (const [place, box] of boxes.entries()) {
    if (boxes.slice(0, place).some((probed) => probed[3] <= SPACING * GRID && within(box, probed))) continue;
    const grid = gridOver(box, facts);
    for (const batch of [grid.splice(grid.length >> 1, 1), grid]) {
      const hits = await Promise.all(batch.map((point) => facts.nodeAt(point, throughGlass)));
      if (hits.some((hit) => hit && accepts(hit))) return true;
    }
  }
  return false;
}

/** What is usable, each as the nodes that may stand for it: a control with its mere wrappers, or a region that scrolls. */
export async function usableIn(facts) {
  const all = [...facts.nodes.values()];
  // The control that a click on each node works.
  const owners = new Map(all.filter(isWidget).map((node) => [node, node]));
  for (const label of all.filter(({ name }) => name === "label")) {
    const field = labelled(label, all);
    if (owners.has(field)) owners.set(label, field);
  }
  for (const node of all.filter((one) => isScripted(one, owners, facts))) {
    const control = isMark(node) ? [...ancestry(node)].find(({ name }) => name === "svg") : node;
    owners.set(control, control);
  }
  const ownerOf = (node) => owners.get([...ancestry(node)].find((one) => owners.has(one)));

  const surfaces = new Map();
  for (const [surface, control] of owners) {
    // A label only moves the focus to a field that is typed in, so it does not stand for one that is out of sight.
    const isTypedIn = control.ax?.editable || /^(?:select|textarea)$/.test(control.name);
    if (surface === control || !isTypedIn) surfaces.set(control, [...(surfaces.get(control) ?? []), surface]);
  }
  const groups = new Map();
  for (const [control, own] of surfaces) {
    const accepts = (hit) => ownerOf(hit) === control;
    const disabled = control.ax?.disabled === true;
    if (!(await isReached(own, accepts, facts)) && !(disabled && (await isReached(own, accepts, facts, true))))
      continue;
    groups.set(control, [control]);
  }
  for (const control of [...groups.keys()]) {
    for (let outer = ownerOf(control.parent); outer && outer !== control; outer = ownerOf(outer.parent)) {
      if (textIn(outer, (node) => owners.has(node)) !== "") break;
      groups.get(control)?.push(outer);
      groups.delete(outer);
    }
  }
  for (const region of all.filter((node) => scrolls(node) && !groups.has(node))) {
    if (await isReached([region], (hit) => [...ancestry(hit)].includes(region), facts)) groups.set(region, [region]);
  }
  return [...groups.values()];
}
