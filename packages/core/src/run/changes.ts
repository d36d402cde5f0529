import type { Observation, PageElement } from "../protocol/observation.ts";
import { without } from "../text/lines.ts";

/** `doubtful`: only wording was replaced, as a clock or a ticker would replace it. */
export type Change = "none" | "doubtful" | "real";

function lineOf({ role, label, value, checked, selected, expanded, disabled, message }: PageElement): string {
  return JSON.stringify([role, label, value, checked, selected, expanded, disabled, message]);
}

/** A page as lines. Focus and refs are left out, since neither is a change to a person. */
function linesOf({ elements, text }: Observation): string[] {
  return [...elements.filter((element) => element.in_view).map(lineOf), ...text.split("\n")];
}

function placeOf({ tab, url, scroll, dialog }: Observation): string {
  return JSON.stringify([tab, url, scroll.y, dialog]);
}

function shapeOf(line: string): string {
  return line.replace(/\d+/g, "0");
}

function difference(before: Observation, after: Observation): { gone: string[]; came: string[] } {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  return { gone: without(old, fresh), came: without(fresh, old) };
}

/** Tells what an action changed from what the page keeps changing by itself. */
export class Changes {
  /** The shapes of lines that were seen to change with no action. */
  readonly #restless = new Set<string>();
  /** The shapes of lines that changed once after an action, and then stood still. */
  readonly #steady = new Set<string>();

  /** Takes two looks with no action between them: a line that was replaced changes by itself. */
  learnRestless(before: Observation, after: Observation): void {
    const { gone, came } = difference(before, after);
    if (placeOf(before) !== placeOf(after) || gone.length !== came.length) return;
    for (const line of [...gone, ...came]) this.#restless.add(shapeOf(line));
  }

  learnSteady(before: Observation, after: Observation): void {
    for (const line of difference(before, after).came) this.#steady.add(shapeOf(line));
  }

  /** Whether every line that `first` brought has been replaced again in `second`. */
  keepsChanging(before: Observation, first: Observation, second: Observation): boolean {
    const { gone, came } = difference(first, second);
    return gone.length === came.length && without(difference(before, first).came, gone).length === 0;
  }

  /** `late` says that `after` was not the first look after the action. */
  between(before: Observation, after: Observation, late: boolean): Change {
    if (placeOf(before) !== placeOf(after)) return "real";
    const lines = difference(before, after);
    const calm = (line: string): boolean => !this.#restless.has(shapeOf(line));
    const [gone, came] = [lines.gone.filter(calm), lines.came.filter(calm)];
    if (gone.length === 0 && came.length <= lines.gone.length) {
      // Each new line stands where a restless one stood. No line at all may mean that rows changed places.
      for (const line of came) this.#restless.add(shapeOf(line));
      return lines.gone.length === 0 && linesOf(before).join() !== linesOf(after).join() ? "real" : "none";
    }
    if (gone.length !== came.length || came.some((line) => this.#steady.has(shapeOf(line)))) return "real";
    const onlyNumbers = without(gone.map(shapeOf), came.map(shapeOf)).length === 0;
    const onlyProse = came.every((line) => after.text.includes(line));
    return onlyNumbers || (late && onlyProse) ? "doubtful" : "real";
  }

  /** The page's state, the same for two looks that differ only in what changes by itself. */
  stateOf(page: Observation): string {
    return [placeOf(page), ...linesOf(page).filter((line) => !this.#restless.has(shapeOf(line)))].join("\n");
  }
}
