import { NO_USAGE } from "../../jev/usage.ts";
import { stopwatch } from "../../time.ts";
import {
  type Accounting,
  type Choice,
  type Choosing,
  type Decider,
  type Decision,
  type Finding,
  LEADING,
  type Operation,
  type PastStep,
  type Placement,
  type Situation,
} from "../decider.ts";
import { pastSteps } from "../history.ts";
import { fieldsOf, possibleOperations } from "../offer.ts";
import { type Clause, type Intent, remaining } from "./goal.ts";
import { CLEAR, clearOf, type Match, type Nameable, ranked, scorer } from "./match.ts";
import { type Move, matchMoves } from "./moves.ts";

type Step = Omit<Finding<Decision>, "fields">;

const WITHOUT_TARGET: Partial<Record<Intent, Operation>> = { down: "SCROLL_DOWN", up: "SCROLL_UP", wait: "WAIT" };
/** The confidence of what the goal says outright, such as "scroll down", or of having done all that it says. */
const LITERAL = 0.9;

function clausesLeft(goal: string, history: PastStep[]): Clause[] {
  return remaining(goal, history, ({ words }, label) => scorer(words)({ label }) >= CLEAR);
}

function literal(operation: Operation): Step {
  return { operation, confidence: LITERAL, operation_probabilities: { [operation]: LITERAL }, candidates: [] };
}

function stepOf(matches: Match<Move>[]): Step {
  const rows = matches.slice(0, LEADING).map(({ item, strength }) => ({ element: item.row, probability: strength }));
  const candidates = rows.filter(({ element }, at) => rows.findIndex((row) => row.element === element) === at);
  const best = clearOf(matches);
  if (!best) {
    const note = "The local matcher found no clear match. Use the words of one element's label, or the jev provider.";
    return { operation: "BLOCKED", confidence: 0, operation_probabilities: {}, candidates, note };
  }
  const { operation, row: target, option } = best.item;
  const confidence = best.strength;
  return { operation, target, option, confidence, operation_probabilities: { [operation]: confidence }, candidates };
}

async function nextStep(situation: Situation, mayWiden: boolean): Promise<Step & Pick<Clause, "quotes">> {
  const { goal, page, without = [], widen } = situation;
  const history = pastSteps(situation.history ?? []);
  for (const clause of clausesLeft(goal, history)) {
    const direct = WITHOUT_TARGET[clause.intent];
    if (direct) return possibleOperations(situation, []).includes(direct) ? literal(direct) : stepOf([]);
    const allowed = (matches: Match<Move>[]): Match<Move>[] =>
      matches.filter(({ item }) => !without.includes(item.operation));
    let matches = allowed(matchMoves(clause, page, history));
    if (!clearOf(matches) && mayWiden && widen) matches = allowed(matchMoves(clause, await widen(), history));
    const checked = clearOf(matches)?.item.row.checked;
    // A box that is as the goal wants it needs no click, which would undo it.
    if (!(clause.intent === "check" && checked === true) && !(clause.intent === "uncheck" && checked === false))
      return { ...stepOf(matches), quotes: clause.quotes };
  }
  return literal("DONE");
}

/** A value that the goal quotes is named by that quote, which says nothing of its field. */
function isQuote({ name }: Pick<Placement, "name">): boolean {
  return name.startsWith('"');
}

function place(situation: Situation): Placement[] {
  const fields = fieldsOf(situation);
  return (situation.values ?? []).map((name) => {
    const best = isQuote({ name }) ? undefined : clearOf(ranked(fields, scorer(name)));
    return { name, element: best?.item, confidence: best?.strength ?? 0 };
  });
}

async function decide(situation: Situation): Promise<Finding<Decision>> {
  const fields = place(situation);
  const unplaced = fields.every(({ element }) => !element);
  const { quotes, ...step } = await nextStep(situation, unplaced);
  if (!unplaced || step.operation !== "TYPE_TEXT") return { ...step, fields };
  // The field that a clause names takes what the clause quotes, or else a lone value whose name matched nothing.
  const isTyped = (field: Placement): boolean =>
    isQuote(field) ? field.name === `"${quotes?.find((quote) => quote !== step.target?.label)}"` : fields.length === 1;
  const typed = { element: step.target, confidence: step.confidence };
  return { ...step, fields: fields.map((field) => (isTyped(field) ? { ...field, ...typed } : field)) };
}

/** In `click link "About"` the quote is the label, and the rest its context. */
function nameable({ id, description }: Choosing["options"][number]): Nameable {
  return { label: /"(.+?)"/.exec(description)?.[1] ?? description, context: `${id} ${description}` };
}

function choose({ goal, history = [], page, options }: Choosing): Finding<Choice> {
  const [clause] = clausesLeft(goal, pastSteps(history));
  const score = scorer(clause?.words || goal, page?.title);
  const matches = ranked(options, (option) => Math.max(score(nameable(option)), score({ label: option.id })));
  const best = clause && clearOf(matches);
  const probabilities = Object.fromEntries(matches.slice(0, LEADING).map(({ item, strength }) => [item.id, strength]));
  return { id: best?.item.id, confidence: best?.strength ?? 0, probabilities };
}

async function accounted<Found>(work: () => Found | Promise<Found>): Promise<Found & Accounting> {
  const elapsed = stopwatch();
  return { ...(await work()), provider: "local", model: "local", usage: NO_USAGE, timing_ms: elapsed(), sent: [] };
}

/** The `local` provider: a word matcher that needs no key and no network, and abstains unless a match is clear. */
export const localDecider: Decider = {
  provider: "local",
  decide: (situation) => accounted(() => decide(situation)),
  choose: (choosing) => accounted(() => choose(choosing)),
  assess: () => accounted(() => ({ note: "The local matcher cannot judge whether a goal is reached." })),
};
