import { isScroller } from "../dom/clips.ts";
import { isFrame } from "../dom/frame-box.ts";
import { labelOf } from "../dom/name.ts";
import { roleOf } from "../dom/role.ts";
import { isEditable } from "../dom/state.ts";
import { attr } from "../dom/tree.ts";
import { type Surroundings, surroundingsOf } from "./context.ts";

/** What a caller took an element to be. A ref holds only as long as this does. */
export interface Meaning {
  role: string;
  label: string;
  href: string | null;
  /** The names of its group and its dialog. */
  within: string;
  /** The texts of its row, and how many of them it takes to tell that row from its neighbours. */
  row: string[];
  telling: number;
  /** A heading may change while the element stays, so it only serves to match a replacement. */
  heading: string;
}

const CLOCK = /\d+:\d\d(?::\d\d)?|\d+\s?(?:s|secs?|seconds?|m|mins?|minutes?)\b/g;

export function meaningOf(
  element: Element,
  role = roleOf(element),
  label = labelOf(element, role),
  { row, telling, group, dialog, heading }: Surroundings = surroundingsOf(element),
): Meaning {
  // A frame or a scroller is a place, and stays the same one whatever it shows. A field stays a field when it overflows.
  if (isFrame(element) || (isScroller(element) && !isEditable(element))) {
    return { role, label: attr(element, "aria-label") ?? "", href: null, within: "", row: [], telling: 0, heading };
  }
  const within = `${group}\n${dialog}`.replace(CLOCK, "");
  return { role, label, href: attr(element, "href"), within, row, telling, heading };
}

/** A row may gain text or change its later cells, such as a count or a status, and still be the same row. */
export function stillMeans(was: Meaning, now: Meaning): boolean {
  if (was.role !== now.role || was.label !== now.label || was.href !== now.href || was.within !== now.within)
    return false;
  return was.row.slice(0, was.telling).every((text, place) => text === now.row[place]);
}
