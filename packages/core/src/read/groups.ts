import { classesOf } from "./fields.ts";
import { type Branch, branchesOf, headingLevel } from "./tree.ts";

/** Elements that are alike and stand in like places: siblings, or the children of siblings, as in a grid of rows. */
export interface Group {
  /** The tag and telling class of each step from the root, by which the group is found again on a later page. */
  shape: string[];
  members: Branch[];
}

const STATE = /^(odd|even|active|selected|current|first|last|checked|completed|done|new|open|(is|has)-.*)$/;
const NEVER_RECORDS = new Set(["p", "pre", "code", "strong", "em", "dt", "dd", "table"]);

/** The ways in which a branch could be named as a step of a shape. */
function stepsOf(branch: Branch): string[] {
  const { tag } = branch.mark;
  const classes = tag === "li" ? [] : classesOf(branch).filter((name) => !STATE.test(name));
  return classes.length > 0 ? classes.map((name) => `${tag}.${name}`) : [tag];
}

function partsOf(branch: Branch): string[] {
  return branchesOf(branch).map((child) => `${child.mark.tag}.${classesOf(child)[0] ?? ""}`);
}

/** Whether a branch has all the parts of a model, and so is of its kind, as a highlighted card is. */
function isBuiltLike(branch: Branch, model: Branch): boolean {
  const [own, wanted] = [new Set(partsOf(branch)), partsOf(model)];
  return wanted.length > 1 && wanted.every((part) => own.has(part)) && !/head|foot/i.test(branch.mark.classes ?? "");
}

/** Sorts siblings by tag and by the class that most of them share. A class with a number may be one's alone. */
function kindsOf(siblings: Branch[]): Map<string, Branch[]> {
  const counts = new Map<string, number>();
  const count = (step: string): number => counts.get(step) ?? 0;
  const steps = siblings.map(stepsOf);
  for (const step of steps.flat()) counts.set(step, count(step) + 1);
  const named = siblings.map((branch, place) => {
    const step = (steps[place] ?? []).reduce((best, other) => (count(other) > count(best) ? other : best));
    return { branch, step: count(step) === 1 && /\..*\d/.test(step) ? branch.mark.tag : step };
  });
  const models = new Map<string, (typeof named)[number]>();
  for (const one of named) {
    const { tag } = one.branch.mark;
    if (count(one.step) > count(models.get(tag)?.step ?? "")) models.set(tag, one);
  }
  const kinds = new Map<string, Branch[]>();
  for (const { branch, step: own } of named) {
    const model = models.get(branch.mark.tag);
    const step = model && model.step !== own && isBuiltLike(branch, model.branch) ? model.step : own;
    const kind = kinds.get(step) ?? [];
    kinds.set(step, kind);
    kind.push(branch);
  }
  return kinds;
}

function mayBeRecord({ mark, length }: Branch): boolean {
  return length > 0 && !NEVER_RECORDS.has(mark.tag) && !headingLevel(mark);
}

/** Every group below `root`, with whether any of its members are siblings. `skip` names what not to look into. */
export function groupsOf(root: Branch, skip: (branch: Branch) => boolean): (Group & { repeats: boolean })[] {
  const groups: (Group & { repeats: boolean })[] = [];
  const visit = (parents: Branch[], shape: string[]): void => {
    const children = parents.flatMap((parent) => branchesOf(parent).filter((one) => !skip(one) && mayBeRecord(one)));
    for (const [step, members] of kindsOf(children)) {
      const repeats = members.some((member, place) => member.parent === members[place - 1]?.parent);
      const group = { shape: [...shape, step], members, repeats };
      groups.push(group);
      visit(members, group.shape);
    }
  };
  visit([root], []);
  return groups;
}

/** How well a shape matches an earlier one: 0 unless the tags agree, and more for each class, the nearest most. */
export function likeness(shape: string[], earlier: string[]): number {
  const tagOf = (step = ""): string | undefined => step.split(".")[0];
  if (shape.length !== earlier.length || shape.some((step, place) => tagOf(step) !== tagOf(earlier[place]))) return 0;
  return shape.reduce((sum, step, place) => sum / 2 + Number(step === earlier[place]), 0);
}
