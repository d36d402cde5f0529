import { attr, STOP, tagOf, walk } from "./tree.ts";

const NODES_SEARCHED = 12;
const TOOLTIPS = [
  "aria-label",
  "title",
  "alt",
  "data-tooltip",
  "data-bs-original-title",
  "data-original-title",
  "data-tip",
];
const ICON_CLASS = /^(?:icon-tabler|glyphicon|octicon|lucide|feather|icon|mdi|ion|fa|bi|ti|ri|ph|pi)-(.+)$|^(.+)-icon$/;
const ICON_STYLE =
  /^(?:tabler|solid|regular|light|brands|outline|filled|fw|inline|only|btn|button|nav-link|x?s|sm|md|lg|x+l|\d+x?)$/;
const NOISE = /^(?:btn|button|icons?|js|svg|img|link|input|form|control|field|index|html?|php|png|jpe?g|gif|webp)$/i;

function wordsOf(identifier: string): string {
  const words = identifier.slice(0, 200).split(/(?<=[a-z])(?=[A-Z])|[^\p{L}\p{N}]+/u);
  return words.filter((word) => word && !NOISE.test(word)).join(" ");
}

function fileOf(url: string | null): string {
  if (!url || /^(?:data|blob|javascript):/.test(url)) return "";
  return wordsOf(
    url
      .replace(/[?#].*/s, "")
      .split("/")
      .findLast(Boolean) ?? "",
  );
}

function iconClassOf(element: Element): string | undefined {
  const names = attr(element, "class")?.split(/\s+/, 20) ?? [];
  const icons = names.flatMap((name) => ICON_CLASS.exec(name)?.slice(1).find(Boolean) ?? []);
  return icons.find((icon) => !ICON_STYLE.test(icon));
}

/** The signs of what an icon means, strongest first. Each is tried on the control and on what it holds. */
const SIGNS: ((element: Element) => string | null | undefined)[] = [
  (element) => TOOLTIPS.map((name) => attr(element, name)?.trim()).find(Boolean),
  (element) => (tagOf(element) === "title" ? element.textContent : undefined),
  (element) => wordsOf(attr(element, "data-icon") ?? iconClassOf(element) ?? ""),
  (element) =>
    tagOf(element) === "use"
      ? wordsOf((attr(element, "href") ?? attr(element, "xlink:href"))?.split("#")[1] ?? "")
      : "",
  (element) => fileOf(attr(element, "src")),
];

/** A name for a control that has no text: from its tooltip or its icon, or else from what the page's code calls it. */
export function iconNameOf(control: Element): string {
  const parts: Element[] = [];
  walk(control, (node) => (node instanceof Element && parts.push(node) >= NODES_SEARCHED && STOP) || true);
  for (const sign of SIGNS) {
    const found = parts.map(sign).find(Boolean);
    if (found) return found;
  }
  const identifiers = ["name", "data-testid", "data-action", "id"].map((name) => wordsOf(attr(control, name) ?? ""));
  const firstClass = attr(control, "class")?.split(/\s+/, 20).map(wordsOf).find(Boolean);
  return identifiers.find(Boolean) || fileOf(attr(control, "href")) || firstClass || "";
}
