import { labelsOf } from "./labels.ts";
import { roleOf } from "./role.ts";
import { isSecretField } from "./secrets.ts";
import { isRange, isTextField } from "./state.ts";
import { attr, firstIn, matches, read, referencedBy, STOP, tagOf, walk } from "./tree.ts";
import { displayOf, isRendered, styleOf } from "./visible.ts";

// https://w3c.github.io/accname/#computation-steps. It is written out here because it must see closed shadow roots,
// never read a secret field, and end early on a huge or deep label.

/** Well past the longest label, so that a secret is never cut in two before it is redacted. */
const ENOUGH_TEXT = 2000;
const ENOUGH_NODES = 30_000;
const NAMED_BY_CONTENT =
  /^(?:button|cell|checkbox|columnheader|gridcell|heading|link|menuitem\w*|option|radio|row|rowheader|switch|tab|tooltip|treeitem)$/;
const CAPTIONS: Record<string, string | undefined> = {
  fieldset: "legend",
  table: "caption",
  figure: "figcaption",
  svg: "title",
};
const BUTTON_DEFAULTS: Record<string, string | undefined> = { submit: "Submit", reset: "Reset", button: "" };
const NEVER_TEXT = /^(?:script|style|template|noscript|title|desc)$/;
/** A submenu or a subtree is no part of its item's name. */
const NESTED_LIST = "[role=menu], [role=group]:is([role=treeitem] *), [role=tree], [role=listbox]:not(select)";

interface Traversal {
  /** The element being named, which is no part of its own label. */
  named: Element;
  /** Inside `aria-labelledby`, which is not followed a second time. */
  referenced: boolean;
}

function generatedText(element: Element, pseudo: string): string {
  const { content } = getComputedStyle(element, pseudo);
  if (!content.includes('"')) return "";
  // What follows a slash is the alternative text.
  const parts: string[] = content.match(/url\("(?:[^"\\]|\\.)*"\)|"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const strings = parts.slice(parts.indexOf("/") + 1).filter((part) => part.startsWith('"'));
  return strings
    .map((part) =>
      part
        .slice(1, -1)
        .replace(/\\[\da-f]+ ?/g, " ")
        .replace(/\\(.)/g, "$1"),
    )
    .join("");
}

/** What a control adds to a label that it stands in. */
function embeddedValue(element: Element): string | undefined {
  if (isSecretField(element)) return "";
  if (isTextField(element) || isRange(element)) return element.value;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(" ");
  return attr(element, "aria-valuetext") ?? attr(element, "aria-valuenow") ?? undefined;
}

/** The name that the host language gives, labels apart. */
function nativeName(element: Element): string | undefined {
  const tag = tagOf(element);
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return element.alt || element.title || element.value;
    const standard = BUTTON_DEFAULTS[element.type];
    return standard === undefined ? undefined : (attr(element, "value") ?? standard);
  }
  if (tag === "img" || tag === "area") return attr(element, "alt") ?? undefined;
  const captionTag = element instanceof SVGElement ? "title" : Object.hasOwn(CAPTIONS, tag) && CAPTIONS[tag];
  const caption = captionTag && firstIn(element, `:scope > ${captionTag}`);
  if (!caption) return undefined;
  return captionTag === "title" ? caption.textContent : contentOf(caption, { named: element, referenced: true });
}

function statedName(element: Element, { named, referenced }: Traversal): string | undefined {
  const sources = referenced ? [] : referencedBy(element, "aria-labelledby");
  const fromSources = sources.map((source) => contentOf(source, { named, referenced: true }, true)).join(" ");
  return fromSources.trim() || attr(element, "aria-label")?.trim() || undefined;
}

/** The text of an element's content. With `whole`, the element's own value or stated name comes first. */
function contentOf(root: Element, traversal: Traversal, whole = false): string {
  // A label that is hidden as a whole still names.
  const withHidden = !isRendered(root) || styleOf(root).visibility !== "visible";
  const open: { start: number; gap: string; visible: boolean }[] = [];
  let text = "";
  let budget = ENOUGH_NODES;
  const enter = (node: Element | Text): unknown => {
    if (text.length > ENOUGH_TEXT || --budget < 0) return STOP;
    if (node instanceof Text) {
      if (open.at(-1)?.visible) text += node.data.replace(/\s+/g, " ").slice(0, ENOUGH_TEXT);
      return false;
    }
    const inner = node !== root;
    if (inner && (node === traversal.named || NEVER_TEXT.test(tagOf(node)) || matches(node, NESTED_LIST))) return false;
    if (inner && !withHidden && (attr(node, "aria-hidden") === "true" || !isRendered(node))) return false;
    const gap = inner && (tagOf(node) === "br" || !/^(?:inline|contents)$/.test(displayOf(node))) ? " " : "";
    const visible = !inner || withHidden || styleOf(node).visibility === "visible";
    if (visible && (inner || whole)) {
      const value = node === traversal.named ? undefined : embeddedValue(node);
      const own = value ?? statedName(node, traversal) ?? nativeName(node);
      if (own !== undefined) text += ` ${own.slice(0, ENOUGH_TEXT)} `;
      if (own !== undefined || isTextField(node)) return false;
    }
    text += gap;
    open.push({ start: text.length, gap, visible });
    if (visible) text += generatedText(node, "::before");
    return true;
  };
  walk(root, enter, (element) => {
    const { start = 0, gap = "", visible } = open.pop() ?? {};
    if (visible) text += generatedText(element, "::after");
    if (visible && (element !== root || whole) && !text.slice(start).trim()) text += attr(element, "title") ?? "";
    text += gap;
  });
  // An icon font's glyphs say nothing.
  return text.replace(/\p{Co}/gu, "");
}

/** The accessible name, not yet redacted. */
export function accessibleName(element: Element, role = roleOf(element)): string {
  const traversal = { named: element, referenced: false };
  const fromLabels = (): string =>
    labelsOf(element)
      .map((label) => contentOf(label, traversal, true))
      .join(" ");
  const takesContent =
    (NAMED_BY_CONTENT.test(role) && !read(element, "isContentEditable")) || matches(element, ":any-link");
  return (
    statedName(element, traversal) ||
    fromLabels().trim() ||
    nativeName(element)?.trim() ||
    (takesContent && contentOf(element, traversal).trim()) ||
    attr(element, "title")?.trim() ||
    attr(element, "placeholder") ||
    attr(element, "aria-placeholder") ||
    ""
  );
}
