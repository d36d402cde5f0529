import { cardRecord, fieldsOf, rowRecord } from "./fields.ts";
import { type Group, groupsOf, likeness } from "./groups.ts";
import type { PageRecord } from "./results.ts";
import { type Table, tablesOf } from "./tables.ts";
import { type Branch, closest, holds, isFurniture } from "./tree.ts";

/** Repeated cards or rows. */
export interface List extends Group {
  recordAt(place: number): PageRecord;
}

export interface Candidate extends List {
  /** How much it is like records, from 0 to 1. It costs more than the rest, so it is asked only of the largest. */
  quality(): number;
}

const CANDIDATES = 16;
const SAMPLE = 24;
/** Members longer than this are sections of a document more likely than records. */
const LONGEST_RECORD = 1500;

function cardQuality({ members }: Group): number {
  const stride = Math.ceil(members.length / SAMPLE);
  const sample = members.filter((_, place) => place % stride === 0);
  const names = sample.map((member) => Object.keys(fieldsOf(member)));
  const counts = new Map<string, number>();
  for (const name of names.flat()) counts.set(name, (counts.get(name) ?? 0) + 1);
  const all = names.flat();
  const alike = all.filter((name) => (counts.get(name) ?? 0) > sample.length / 2).length / all.length;
  if (!(alike >= 0.5)) return 0;
  if (all.length / sample.length >= 1.5) return alike;
  // Lines of a single field are records only in a list, or where they fill a box of their own.
  const [first] = members;
  const listed =
    first?.mark.tag === "li" || (first?.mark.block && lengthOf(members) >= (first.parent?.length ?? 0) * 0.8);
  return listed && members.length >= 3 ? 0.4 : 0;
}

function lengthOf(members: Branch[]): number {
  return members.reduce((sum, { length }) => sum + length, 0);
}

function weightOf({ members }: Group): number {
  const length = Math.min(lengthOf(members), members.length * LONGEST_RECORD);
  return (length * length * Math.log2(1 + members.length)) / Math.max(1, lengthOf(members));
}

function tableList(table: Table): Candidate {
  const { headers, width, rows } = table;
  // A footer sums up, and one cell across the table is a title or a notice.
  const records = rows.filter(
    ({ group, slots }) => group.mark.tag !== "tfoot" && (width === 1 || slots.some((cell) => cell !== slots[0])),
  );
  return {
    shape: ["table", `columns.${width}`, `headers.${headers.map((name) => name.replace(/[^\p{L}\d]/gu, ""))}`],
    members: records.map(({ branch }) => branch),
    recordAt: (place) => rowRecord(table, records[place] as Table["rows"][number]),
    quality: () => 1,
  };
}

function candidatesOf(root: Branch, repeatedOnly: boolean): Candidate[] {
  const tables = tablesOf(root);
  const ofData = new Set(tables.map(({ branch }) => branch));
  const cards = groupsOf(root, (branch) => ofData.has(branch))
    .filter(({ repeats }) => repeats || !repeatedOnly)
    .map(
      (group): Candidate => ({
        ...group,
        recordAt: (place) => cardRecord(group.members[place] as Branch),
        quality: () => cardQuality(group),
      }),
    );
  return [...tables.map(tableList), ...cards].filter(({ members }) => members.length > 0);
}

/** The items that score at all, best first. */
function byScore<T>(items: T[], scoreOf: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, score: scoreOf(item) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** The likeliest lists, without those that are a part of a likelier one, or hold it. */
function likeliest(candidates: Candidate[]): List[] {
  const ranked = byScore(byScore(candidates, weightOf).slice(0, CANDIDATES), (list) => weightOf(list) * list.quality());
  const within = (inner: List, outer: List): boolean =>
    outer.members.some((member) => holds(member, inner.members[0] as Branch));
  const lists: List[] = [];
  for (const list of ranked) if (!lists.some((other) => within(list, other) || within(other, list))) lists.push(list);
  return lists;
}

/** The page's lists, or those in or around the chosen element, the chief one first. Menus count only when chosen. */
export function findLists(root: Branch, chosen?: Branch): List[] {
  const all = candidatesOf(root, true);
  if (!chosen) return likeliest(all.filter(({ members }) => !closest(members[0], isFurniture)));
  for (let around: Branch | undefined = chosen; around; around = around.parent) {
    const box = around;
    const lists = likeliest(all.flatMap((list) => partIn(box, list)));
    if (lists.length > 0) return lists;
  }
  return [];
}

/** The part of a list that is inside a box, where that is all of it or at least two members. */
function partIn(box: Branch, list: Candidate): Candidate[] {
  const places = [...list.members.keys()].filter((place) => holds(box, list.members[place] as Branch));
  if (places.length < Math.min(2, list.members.length)) return [];
  const members = places.map((place) => list.members[place] as Branch);
  return [{ ...list, members, recordAt: (place) => list.recordAt(places[place] ?? 0) }];
}

/** The list that had this shape on an earlier page or at an earlier scroll position, even if one record is left. */
export function findListAgain(root: Branch, shape: string[]): List | undefined {
  const scored = candidatesOf(root, false).map((list) => ({ list, score: likeness(list.shape, shape) }));
  const most = scored.reduce((top, { score }) => Math.max(top, score), 1);
  return byScore(scored, ({ list, score }) => (score >= most ? weightOf(list) : 0))[0]?.list;
}
