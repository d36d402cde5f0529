import { pageTotalOf } from "./page-total.ts";
import type { List } from "./records.ts";
import type { ListRow, ListView } from "./results.ts";
import { ringsAround } from "./surroundings.ts";
import { type Branch, branchesOf, closest, findAll, type Twig } from "./tree.ts";

const PLACEHOLDER = /^(loading( more)?|로딩 중|불러오는 중|加载中)?[.…\s]*$/i;

/** A record's number or key may be on it, or on the one element that it wraps. */
function stated<Name extends "key" | "place">(member: Branch, name: Name): Branch["mark"][Name] {
  const [inner, second] = branchesOf(member);
  return member.mark[name] ?? (inner && !second ? stated(inner, name) : undefined);
}

/** The control nearest to the list, and after it rather than before. One that the caller named may be anywhere. */
function pagerOf(members: Branch[], named: boolean): ListView["pager"] {
  const controlsIn = (twig: Twig): Branch[] => (typeof twig === "string" ? [] : findAll(twig, ({ pager }) => pager));
  const start = members[0]?.start ?? 0;
  for (const ring of ringsAround(members, named)) {
    const near = ring
      .filter((twig) => named || typeof twig === "string" || twig.mark.tag !== "aside")
      .flatMap(controlsIn);
    const { ref, pager } = (near.find((control) => control.start > start) ?? near.at(-1))?.mark ?? {};
    // A disabled control beside the list says that the list has ended, whatever is farther away.
    if (pager === "ended") return undefined;
    if (ref) return { ref, kind: pager === "more" ? "more" : "next" };
  }
  return undefined;
}

function scrollerOf(list: Branch | undefined, rows: ListRow[]): ListView["scroller"] {
  const { ref, y = 0, scrolled = 0, range = 0, height = 0 } = closest(list, (mark) => mark.range)?.mark ?? {};
  const toLastRow = (rows.at(-1)?.y ?? 0) - y - scrolled;
  // The last row stays in the next view, with room for a sticky header, and so shows where the two views join.
  return {
    ref,
    scrolled,
    height,
    left: range - scrolled,
    step: Math.round(Math.max(toLastRow - height / 8, height / 4)),
  };
}

/** A "load more" button may be dressed as the list's last row. */
function isPager(member: Branch): boolean {
  return findAll(member, ({ pager }) => pager)[0]?.length === member.length;
}

/** A list's rows as they stand on the screen, and the ways in which it may go on. */
export function listViewOf(list: List | undefined, named: boolean): ListView {
  const { members = [], shape } = list ?? {};
  const all = members.map((member, at): ListRow & { member: Branch } => ({
    member,
    record: (list as List).recordAt(at),
    key: stated(member, "key"),
    place: stated(member, "place"),
    y: member.mark.y,
  }));
  const isPlaceholder = ({ record, member }: (typeof all)[number]): boolean =>
    !!member.mark.busy || Object.values(record.fields).every((text) => PLACEHOLDER.test(text));
  // A virtual list reuses its elements, so their order in the document is not the order on the screen.
  if (members.every(({ mark }) => mark.floats)) all.sort((a, b) => (a.y ?? 0) - (b.y ?? 0));
  const real = all.filter((row) => !isPlaceholder(row) && !isPager(row.member));
  const [first, last] = [real[0], real.at(-1)].map((row) => (row ? all.indexOf(row) : 0));
  const rows = real.map(({ member: _, ...row }) => row);
  return {
    shape,
    rows,
    busy: all.slice(last).some(isPlaceholder),
    loading:
      all.slice(first, last).some(isPlaceholder) || closest(members[0]?.parent, ({ busy }) => busy) !== undefined,
    scroller: scrollerOf(members[0]?.parent, rows),
    pager: pagerOf(
      members.filter((member) => !isPager(member)),
      named,
    ),
    page_total: list && pageTotalOf(list),
  };
}
