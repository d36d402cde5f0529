import type { Row } from "../decide/decider.ts";
import type { Observation } from "../protocol/observation.ts";
import type { Ending } from "../protocol/run/result.ts";
import { isField } from "./fields.ts";
import type { Lane } from "./lane.ts";
import type { Move } from "./move.ts";
import { Stop } from "./stop.ts";
import { quoted } from "./words.ts";

const FIELDS_SHOWN = 20;

export function reportFields(lane: Lane, fields: Row[]): NonNullable<Ending["fields"]> {
  return fields
    .slice(0, FIELDS_SHOWN)
    .map((field) => ({ label: field.label, value: lane.values.enteredIn(field)?.name, message: field.message }));
}

/** The stop for fields that only the caller can put right. */
export function needsInput(lane: Lane, rows: Row[]): Stop {
  const fields = reportFields(lane, rows);
  const causes = fields.map(({ label, message }) =>
    message ? `The page says of ${quoted(label)}: ${quoted(message)}.` : `The field ${quoted(label)} needs a value.`,
  );
  return new Stop("needs_input", causes.join(" "), { fields });
}

/** Hands back a form that the page has just turned down. A box left unticked is for the next decision to tick. */
export async function assertAccepted(lane: Lane, move: Move, before: Observation, changed: boolean): Promise<void> {
  const submits = move.action.key === "Enter" || (move.action.action === "click" && move.target?.role === "button");
  if (!submits || (await lane.holds())) return;
  const rejected = (await lane.page()).elements.filter((field) => {
    if (!field.invalid || !field.message || !isField(field)) return false;
    const was = before.elements.find(({ role, label }) => role === field.role && label === field.label);
    return was !== undefined && (!changed || was.message !== field.message);
  });
  if (rejected.length > 0) throw needsInput(lane, rejected);
}
