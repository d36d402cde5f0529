import type { Decision, Row } from "../decide/decider.ts";
import type { Dialog, Observation } from "../protocol/observation.ts";
import { chooseAmong, situationOf } from "./choose.ts";
import type { Entry } from "./enter.ts";
import { fieldsOf } from "./fields.ts";
import type { Lane } from "./lane.ts";
import type { Move } from "./move.ts";
import { dialogMove, scrollMove, selectMove, useMove } from "./moves.ts";
import { Stop } from "./stop.ts";
import type { Value } from "./values.ts";
import { quoted } from "./words.ts";

/** From this probability that a step cannot be undone, the user is asked first. */
const IRREVERSIBLE = 0.6;

/** What one decision comes to. `page` is the table that it was made on. */
export type Plan = { page: Observation } & (
  | { entries: Entry[] }
  | { move: Move }
  | { verdict: "WAIT" | "DONE" | "BLOCKED"; confidence: number }
  | { lacking: Row; confidence: number }
);

/** Of the values that found a field, those to enter now. Doubt about one must not let the form go without it. */
function entriesOf(decision: Decision, asked: Value[], fields: Row[], threshold: number): Entry[] {
  const wantsText = decision.operation === "TYPE_TEXT" || decision.operation === "SELECT";
  const found = decision.fields.flatMap(({ name, element, confidence }) => {
    const [value, field] = [asked.find((value) => value.name === name), fields.find(({ ref }) => ref === element?.ref)];
    return value && field ? { value, field, confidence } : [];
  });
  const named = found.filter(({ value }) => !value.quoted);
  const isFree = ({ field }: Entry): boolean => !named.some((entry) => entry.field === field);
  const optional = found.filter((entry) => wantsText && entry.value.quoted && isFree(entry));
  const sure = [...named, ...optional].filter(({ confidence }) => confidence >= threshold);
  for (const entry of sure) {
    const rival = sure.find((other) => other !== entry && other.field === entry.field);
    if (!rival) continue;
    const { label } = entry.field;
    throw new Stop(
      "needs_input",
      `"${entry.value.name}" and "${rival.value.name}" both fit the field ${quoted(label)}.`,
      {
        fix: "Start again with names that tell the values' fields apart.",
        fields: [entry, rival].map(({ value }) => ({ label, value: value.name })),
      },
    );
  }
  return (sure.length > 0 ? sure : named).sort((one, other) => fields.indexOf(one.field) - fields.indexOf(other.field));
}

/** A field that the decider wants filled, though no value asked for it. */
function planEntry(lane: Lane, page: Observation, field: Row, confidence: number): Plan {
  const earlier = lane.values.enteredIn(field);
  const spare = lane.values.pending.filter((value) => value.quoted);
  const value = earlier?.again && !field.value ? earlier : spare.length === 1 ? spare[0] : undefined;
  if (value) return { page, entries: [{ value, field, confidence }] };
  if (earlier && field.value && !field.invalid)
    throw new Stop("no_progress", `The field ${quoted(field.label)} is filled, and was chosen again.`);
  return { page, lacking: field, confidence };
}

function planOperation(lane: Lane, page: Observation, decision: Decision): Plan {
  const { operation, option, confidence, irreversible = 0 } = decision;
  if (operation === "WAIT" || operation === "DONE" || operation === "BLOCKED")
    return { page, verdict: operation, confidence };
  if (operation === "SCROLL_DOWN") return { page, move: { ...scrollMove("scroll_down"), confidence } };
  if (operation === "SCROLL_UP") return { page, move: { ...scrollMove("scroll_up"), confidence } };

  const target = page.elements.find(({ ref }) => ref === decision.target?.ref);
  if (!target) throw new Stop("invalid_choice", `The target of ${operation} is not in the table.`);
  const flagged = irreversible >= IRREVERSIBLE ? ("model" as const) : undefined;
  if (operation === "CLICK" || operation === "PRESS_ENTER") {
    const move = useMove(lane, operation === "CLICK" ? "click" : "press_enter", target);
    return { page, move: { ...move, confidence, flagged } };
  }
  if (operation === "TYPE_TEXT" || option === undefined) return planEntry(lane, page, target, confidence);
  return { page, move: { ...selectMove(lane, target, option), confidence, flagged } };
}

/** One request: the next operation, its target, and a field for each value that is still to be entered. */
export async function planStep(lane: Lane, seen: Observation): Promise<Plan> {
  const { values } = lane;
  let page = seen;
  const isOpen = ({ ref }: Row): boolean => !values.all.some(({ field }) => field?.ref === ref);
  const fields = fieldsOf(page.elements).filter(isOpen);
  const asked = fields.length > 0 ? values.pending : [];
  const situation = {
    ...situationOf(lane, page),
    values: asked.map(({ name }) => name),
    fields: asked.length > 0 ? fields.map((field) => values.maskRow(field)) : [],
    askIrreversible: true,
    async widen() {
      page = await lane.survey();
      return values.maskPage(page);
    },
  };
  const decision = await lane.ask((decider, signal) => decider.decide(situation, signal));
  lane.offer(decision.candidates);
  const entries = asked.length > 0 ? entriesOf(decision, asked, fields, await lane.course.threshold()) : [];
  return entries.length > 0 ? { page: seen, entries } : planOperation(lane, page, decision);
}

/** An alert has one answer. A question is the decider's to answer, and text is the caller's to give. */
export async function planDialog(lane: Lane, page: Observation, dialog: Dialog): Promise<Plan> {
  if (dialog.type === "alert") return { page, move: dialogMove(lane, "accept", dialog) };
  if (dialog.type === "prompt") {
    const fix = "Answer it with the `dialog` action, then resume.";
    throw new Stop("needs_input", `A dialog asks for text: ${quoted(dialog.message)}.`, { fix });
  }
  const { offer, confidence } = await chooseAmong(lane, [
    { id: "accept", description: `Answer OK to: ${dialog.message}` },
    { id: "dismiss", description: "Cancel the dialog" },
  ] as const satisfies { id: string; description: string }[]);
  return offer
    ? { page, move: { ...dialogMove(lane, offer.id, dialog), confidence } }
    : { page, verdict: "BLOCKED", confidence };
}
