// Snapshot tools spell the same things differently. Names match whatever their case, `_` and `-`; the first wins.

export const ALIASES = {
  wrapper: ["data", "result", "observation", "snapshot", "page"],
  elements: ["elements", "interactiveElements", "interactives", "controls", "nodes", "items", "refs", "children"],
  url: ["url", "pageUrl", "href"],
  title: ["title", "pageTitle"],
  text: ["text", "visibleText", "pageText"],
  scroll: ["scroll"],
  viewport: ["viewport", "viewportSize", "window"],

  ref: ["ref", "refId", "elementRef", "uid", "elementId", "id"],
  selector: ["selector", "css", "cssSelector", "locator", "xpath"],
  index: ["index"],
  role: ["role", "ariaRole"],
  tag: ["tag", "tagName", "nodeName"],
  type: ["type", "inputType"],
  label: ["label", "accessibleName", "name", "ariaLabel", "text", "innerText", "placeholder", "title", "alt"],
  context: ["context", "contextText", "nearbyText", "section", "parentText"],
  value: ["value"],
  options: ["options"],
  operations: ["operations"],
  children: ["children"],
  rect: ["rect", "bounds", "boundingBox", "boundingRect", "bbox", "box", "geometry"],
  x: ["x", "left"],
  y: ["y", "top", "scrollY", "scrollTop"],
  width: ["width", "w", "innerWidth"],
  height: ["height", "h", "scrollHeight", "innerHeight"],
  inView: ["inView", "inViewport"],
  visible: ["visible", "isVisible"],
  enabled: ["enabled", "isEnabled"],
  disabled: ["disabled", "isDisabled"],
  checked: ["checked"],
  selected: ["selected"],
  expanded: ["expanded"],
  readonly: ["readonly"],
  required: ["required"],
  invalid: ["invalid"],
  secret: ["secret"],
} as const;

type Field = keyof typeof ALIASES;

function spelling(name: string): string {
  return name.replace(/[_-]/g, "").toLowerCase();
}

const SPELLINGS = new Map(Object.entries(ALIASES).map(([field, names]) => [field, names.map(spelling)]));

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** An object of a snapshot, read through the alias table. What is of the wrong type counts as absent. */
export class Aliased {
  readonly #values: Map<string, unknown>;

  constructor(given: unknown) {
    this.#values = new Map(
      Object.entries(isObject(given) ? given : {}).map(([name, value]) => [spelling(name), value]),
    );
  }

  all(field: Field): unknown[] {
    return (SPELLINGS.get(field) ?? []).map((name) => this.#values.get(name));
  }

  text(field: Field): string | undefined {
    const found = this.all(field).find(
      (value) => typeof value === "number" || (typeof value === "string" && value.trim()),
    );
    return found === undefined ? undefined : String(found);
  }

  keyword(field: Field): string | undefined {
    return this.text(field)?.trim().toLowerCase();
  }

  number(field: Field): number | undefined {
    return this.all(field).find((value) => typeof value === "number");
  }

  flag(field: Field): boolean | undefined {
    return this.all(field).find((value) => typeof value === "boolean");
  }

  list(field: Field): unknown[] | undefined {
    return this.all(field).find(Array.isArray);
  }

  object(field: Field): object | undefined {
    return this.all(field).find(isObject);
  }
}
