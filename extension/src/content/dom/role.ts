import { attr, closest, matches, parentOf, read, tagOf } from "./tree.ts";

// https://w3c.github.io/html-aam/#html-element-role-mappings

const setOf = (words: string): Set<string> => new Set(words.split(" "));

/** The roles of things that a person operates. */
export const WIDGET_ROLES = setOf(
  "button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem",
);

const OTHER_ROLES = setOf(
  "alert alertdialog application article banner blockquote caption cell code columnheader complementary contentinfo definition dialog document feed figure form generic grid gridcell group heading img list listbox listitem log main marquee math menu menubar meter navigation none note paragraph progressbar radiogroup region row rowgroup rowheader scrollbar search separator status table tablist tabpanel term timer toolbar tooltip tree treegrid",
);

const SYNONYMS = new Map([
  ["presentation", "none"],
  ["image", "img"],
  ...["backlink", "biblioref", "glossref", "noteref"].map((kind): [string, string] => [`doc-${kind}`, "link"]),
]);

function byName(namesOfRoles: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(namesOfRoles).flatMap(([role, names]) => names.split(" ").map((name) => [name, role])));
}

const TAG_ROLES = byName({
  article: "article",
  button: "button summary",
  cell: "td",
  columnheader: "th",
  complementary: "aside",
  dialog: "dialog",
  figure: "figure",
  form: "form",
  frame: "iframe frame",
  group: "fieldset details optgroup",
  heading: "h1 h2 h3 h4 h5 h6",
  img: "img",
  list: "ul ol menu",
  listitem: "li",
  main: "main",
  meter: "meter",
  navigation: "nav",
  option: "option",
  paragraph: "p",
  progressbar: "progress",
  row: "tr",
  search: "search",
  table: "table",
  textbox: "textarea",
  video: "video",
  audio: "audio",
});

const INPUT_ROLES = byName({
  button: "button submit reset image file",
  checkbox: "checkbox",
  radio: "radio",
  searchbox: "search",
  slider: "range",
  spinbutton: "number",
});

function statedRole(element: Element): string | undefined {
  const words = attr(element, "role")?.toLowerCase().split(/\s+/, 10);
  return words
    ?.map((word) => SYNONYMS.get(word) ?? word)
    .find((role) => WIDGET_ROLES.has(role) || OTHER_ROLES.has(role));
}

/** The outermost element of a region that a person can type in. */
function isEditingHost(element: Element): boolean {
  if (attr(element, "contenteditable") === null && !(element instanceof HTMLBodyElement)) return false;
  const parent = parentOf(element);
  return (
    read(element, "isContentEditable") && (element === document.body || !parent || !read(parent, "isContentEditable"))
  );
}

function nativeRole(element: Element): string {
  const tag = tagOf(element);
  if (tag === "a" || tag === "area") return matches(element, ":any-link") ? "link" : "generic";
  if (element instanceof HTMLInputElement) {
    const role = INPUT_ROLES.get(element.type) ?? "textbox";
    return element.list && /textbox|searchbox/.test(role) ? "combobox" : role;
  }
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (isEditingHost(element)) return "textbox";
  if (tag === "td" && closest(element, (one) => matches(one, "table, [role$=grid]"))?.role?.endsWith("grid"))
    return "gridcell";
  if (tag === "section" && matches(element, "[aria-label], [aria-labelledby]")) return "region";
  return TAG_ROLES.get(tag) ?? "generic";
}

export function roleOf(element: Element): string {
  const stated = statedRole(element);
  if (stated && stated !== "none") return stated;
  const native = nativeRole(element);
  // A control cannot give up its role. https://w3c.github.io/aria/#conflict_resolution_presentation_none
  return stated && !WIDGET_ROLES.has(native) && !/frame|listbox/.test(native) ? "generic" : native;
}
