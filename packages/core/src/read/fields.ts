import { linksOf } from "./links.ts";
import type { PageRecord } from "./results.ts";
import { cellsOf, type Table } from "./tables.ts";
import { type Branch, headingLevel, lineOf, type Twig } from "./tree.ts";

/** Classes that say how a thing looks or what state it is in, as CSS frameworks and build tools write them. */
const STYLING =
  /^([mp][trblxyse]?|text|bg|d|w|h|fs|fw|g|gap|col|row|flex|grid|items|align|justify|font|border|rounded|is|has|js|ng|css|sc)(-|$)|[\d:[/]|^(small|muted|truncate|active|selected|odd|even|first|last|block|inline|hidden|relative|absolute)$/;

const BY_TAG: Record<string, string> = { a: "link", button: "button", time: "time" };

export function classesOf({ mark }: Branch): string[] {
  return mark.classes?.split(" ") ?? [];
}

/** What a branch calls the text in it, or undefined where it gives no hint. */
function hintOf(branch: Branch): string | undefined {
  if (branch.mark.field) return branch.mark.field;
  if (headingLevel(branch.mark)) return "title";
  return classesOf(branch)
    .find((name) => !STYLING.test(name))
    ?.replace(/^.*__/, "");
}

/** Gives each name once: a second `price` is `price_2`. */
function distinct(pairs: [string, string][]): Record<string, string> {
  const fields = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const [wanted, text] of pairs) {
    let name = wanted === "__proto__" ? "proto" : wanted;
    for (let count = counts.get(wanted) ?? 1; fields.has(name); counts.set(wanted, count))
      name = `${wanted}_${++count}`;
    fields.set(name, text);
  }
  return Object.fromEntries(fields);
}

/** An element with words of its own is one field, with whatever is inline in it. Other elements only hold fields. */
function gather(branch: Branch, name: string | undefined, pairs: [string, string][]): void {
  const speaks = branch.children.some((child) => typeof child === "string" && child.trim() !== "");
  let run: Twig[] = [];
  const endRun = (): void => {
    const text = lineOf(...run);
    if (text) pairs.push([name ?? BY_TAG[branch.mark.tag] ?? "text", text]);
    run = [];
  };
  for (const child of branch.children) {
    if (typeof child === "string" || (speaks && !child.mark.block && !child.mark.field)) run.push(child);
    else if (child.length > 0) {
      endRun();
      // A wrapper's name passes down only to what is all of its text.
      gather(child, hintOf(child) ?? (child.length === branch.length ? name : undefined), pairs);
    }
  }
  endRun();
}

export function fieldsOf(card: Branch): Record<string, string> {
  const pairs: [string, string][] = [];
  gather(card, undefined, pairs);
  return distinct(pairs);
}

export function cardRecord(card: Branch): PageRecord {
  return { fields: fieldsOf(card), links: linksOf(card) };
}

export function rowRecord({ headers, width }: Table, row: Table["rows"][number]): PageRecord {
  const pairs = cellsOf(row, width).map((text, column): [string, string] => [
    headers[column] || `column_${column + 1}`,
    text,
  ]);
  return { fields: distinct(pairs), links: row.own.flatMap(linksOf) };
}
