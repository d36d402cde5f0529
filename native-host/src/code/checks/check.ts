import { tokensOf } from "../../../../packages/core/src/jev/tokens.ts";
import type { Output } from "../../../../packages/core/src/protocol/methods/index.ts";
import type { Change } from "../changes.ts";
import { placeOf } from "../syntax/units.ts";

export type Finding = Output<"codeCheckDiff">["findings"][number];

export interface Checked {
  checked: number;
  findings: Finding[];
}

/** The changes that a check is about, and the changed tests, which are only evidence. */
export interface Changes {
  units: Change[];
  tests: Change[];
}

/** The tokens of changes in one request. It leaves room for what they are judged against. */
const CHANGE_TOKENS = 12_000;

/** A change as Jev sees it. */
export function shown({ name, before, after, moved_from, ...place }: Change): object {
  return { place: placeOf(place), name: name || undefined, moved_from, before, after };
}

/** The first changes that fit one request together. */
export function fitting(changes: Change[], room = CHANGE_TOKENS): Change[] {
  let left = room;
  return changes.filter((change) => {
    const tokens = left > 0 ? tokensOf(shown(change)) : 1;
    if (tokens > left) return false;
    left -= tokens;
    return true;
  });
}
