import type { TextFile } from "../repository/skip.ts";
import type { Span } from "./outline.ts";

/** Whole lines of a file: a declaration with its comment, a section, or a window. Lines count from 1. */
export interface Unit {
  path: string;
  /** Empty for what stands between declarations, and for a window of plain text. */
  name: string;
  start: number;
  end: number;
  text: string;
  exported: boolean;
}

/** A longer declaration is cut into its members, and failing that into windows. */
const UNIT_LENGTH = 3000;
const WINDOW_LINES = 60;

export function placeOf({ path, start, end }: Pick<Unit, "path" | "start" | "end">): string {
  return `${path}:${start}-${end}`;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function leaves(spans: Span[]): Span[] {
  return spans.flatMap((span) => {
    if (span.to - span.from <= UNIT_LENGTH || !span.members?.length) return [span];
    const members = span.members.map((member) => ({
      ...member,
      exported: span.exported,
      name: [span.name, member.name].filter(Boolean).join("."),
    }));
    return [...leaves(members), { ...span, from: span.to - 1 }];
  });
}

/** Cuts a file so that every line with text is in exactly one unit. What precedes a declaration belongs to it. */
export function unitsOf({ path, text }: TextFile, spans: Span[]): Unit[] {
  const named = leaves(spans);
  // Unnamed statements in a row, such as imports, are one unit. So is a Markdown file's preamble.
  const preamble =
    named[0]?.name.startsWith("#") && named[0].from > 0 ? [{ name: "", from: 0, to: named[0].from - 1 }] : [];
  const ends: Span[] = [...preamble, ...named, { name: "", from: text.length, to: text.length }].filter(
    (span, place, all) => span.name !== "" || all[place + 1]?.name !== "",
  );
  const units: Unit[] = [];
  let open: Unit | undefined;
  let offset = 0;
  let next = 0;
  text.split("\n").forEach((line, index) => {
    while (next < ends.length - 1 && (ends[next] as Span).to <= offset - (line === "" ? 1 : 0)) {
      next += 1;
      open = undefined;
    }
    offset += line.length + 1;
    const { name, exported = false } = ends[next] as Span;
    if (
      open &&
      (open.text.length + line.length > UNIT_LENGTH || (name === "" && index + 1 - open.start >= WINDOW_LINES))
    )
      open = undefined;
    if (open) {
      open.text += `\n${line}`;
      if (line.trim() !== "") open.end = index + 1;
    } else if (line.trim() !== "") {
      open = { path, name, exported, start: index + 1, end: index + 1, text: line };
      units.push(open);
    }
  });
  return units.map((unit) => ({ ...unit, text: unit.text.trimEnd() }));
}
