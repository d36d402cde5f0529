import type { Decider, Operation, Situation } from "../decide/decider.ts";
import { jevDecider } from "../decide/jev-decider.ts";
import { distinctRows } from "../decide/offer.ts";
import type { JevClient, JevReply, JevRequest, Question, Questions } from "../jev/questions.ts";
import { readReply } from "../jev/reply.ts";
import { addUsage, type Usage } from "../jev/usage.ts";
import { SHORTLIST_ITEMS } from "../table/limits.ts";
import { rank } from "../text/rank.ts";
import type { Case } from "./suite.ts";

/** `wrong` is a target that is not right, or DONE for a goal that is not reached. `abstained` is no move at all. */
export type Verdict = "right" | "wrong" | "abstained";

export interface Trial extends Pick<Case, "goal" | "kind" | "targets"> {
  verdict: Verdict;
  /** Whether a right target was in the first request. Absent for a goal with no answer. */
  offered?: boolean;
  operation: Operation;
  choice?: string;
  confidence: number;
  model: string;
  usage: Usage;
  timing_ms: number;
}

/** What a live tab would give: the viewport with the goal's shortlist, and the rest on demand. */
function situationOf({ goal, page }: Case): Situation {
  const away = page.elements.filter((row) => !row.in_view);
  const matches = rank(goal, away, ({ label, context = "" }) => [label, context]).slice(0, SHORTLIST_ITEMS);
  const shortlist = new Set(matches.map(({ item }) => item));
  const elements = page.elements.filter((row) => row.in_view || shortlist.has(row));
  return { goal, page: { ...page, elements }, widen: async () => page };
}

/** The case's targets, and the links that a decision counts as the same option as one of them. */
function acceptable({ page, targets }: Case): Set<string> {
  const right = page.elements.filter(({ ref }) => targets.includes(ref));
  const same = page.elements.filter((row) =>
    right.some((target) => row === target || distinctRows({ ...page, elements: [target, row] }).length === 1),
  );
  return new Set(same.map(({ ref }) => ref));
}

export async function tryCase(decider: Decider, given: Case, signal?: AbortSignal): Promise<Trial> {
  const { goal, kind, targets } = given;
  const situation = situationOf(given);
  const { operation, target, confidence, model, usage, timing_ms } = await decider.decide(situation, signal);
  const right = acceptable(given);
  const answerable = right.size > 0;
  const idle = answerable ? "abstained" : "right";
  const verdict = target ? (right.has(target.ref) ? "right" : "wrong") : operation === "DONE" ? "wrong" : idle;
  const offered = answerable ? situation.page.elements.some(({ ref }) => right.has(ref)) : undefined;
  return { goal, kind, targets, verdict, offered, operation, choice: target?.ref, confidence, model, usage, timing_ms };
}

/** The answer that costs most: a click whose target is never found, so that the whole page is searched. */
function costliest(question: Question): object {
  const choice = ["CLICK", "none", "BLOCKED"].find((key) => key in (question.criteria ?? {})) ?? "";
  return { type: "choice", choice, probabilities: { [choice]: 1 } };
}

const rehearsal: JevClient = {
  async ask<Q extends Questions>(request: JevRequest<Q>): Promise<JevReply<Q>> {
    const answers = Object.fromEntries(Object.entries(request.questions).map(([id, asked]) => [id, costliest(asked)]));
    return { ...readReply({ ...request, model: "" }, { answers }), sent: "" };
  },
};

/** About the most that Jev would be paid for these cases. Nothing is sent. */
export async function estimate(cases: Case[]): Promise<Usage> {
  const decider = jevDecider(rehearsal);
  const usages: Usage[] = [];
  for (const one of cases) usages.push((await decider.decide(situationOf(one))).usage);
  return addUsage(...usages);
}
