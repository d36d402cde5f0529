import type { Row } from "../decide/decider.ts";
import { matchOption, optionChoosing } from "../decide/dropdown.ts";
import type { JevtabError } from "../protocol/errors.ts";
import type { Observation } from "../protocol/observation.ts";
import type { Action } from "./browser.ts";
import { isTickable, membersOf } from "./fields.ts";
import type { Lane } from "./lane.ts";
import { type Move, perform } from "./move.ts";
import { Stop } from "./stop.ts";
import { findAgain, targetOf } from "./targets.ts";
import { reportFields } from "./validation.ts";
import { tickOf, type Value } from "./values.ts";
import { quoted } from "./words.ts";

const OPTIONS_SHOWN = 20;

/** One value on its way into one field. */
export interface Entry extends Pick<Move, "confidence" | "flagged"> {
  value: Value;
  field: Row;
  /** Only fill the field, as an action rule allows: tick nothing, and pick no suggestion. */
  plain?: boolean;
  onSent?(): void;
}

type Outcome = Promise<JevtabError | undefined>;

function put(lane: Lane, entry: Entry, operation: string, action: Action, target = entry.field): Outcome {
  const { value, field, confidence, flagged } = entry;
  const secret = value.text === undefined || undefined;
  const record = { action: "enter", target: targetOf(field, lane), value: value.name, secret } as const;
  const onSent = (): void => {
    Object.assign(value, { field, again: false });
    entry.onSent?.();
  };
  const move = { operation, target, value: value.name, confidence, flagged, record, onSent };
  return perform(lane, { ...move, action: { ...action, ref: target.ref }, wait: "entry" });
}

function noOption(lane: Lane, { value, field }: Entry, options: string[]): Stop {
  const listed = options.slice(0, OPTIONS_SHOWN).map(quoted).join(", ") + (options.length > OPTIONS_SHOWN ? ", …" : "");
  const reason = `The value "${value.name}" fits no option of ${quoted(field.label)}: ${listed}.`;
  return new Stop("needs_input", reason, {
    fields: reportFields(lane, [field]).map((row) => ({ ...row, value: value.name })),
  });
}

/** The option that a text means. Only when none matches is the text sent to the decider. */
async function optionFor(lane: Lane, field: Row, options: string[], text: string): Promise<string | undefined> {
  const match = matchOption(options, text);
  if (match !== undefined || options.length === 0) return match;
  const choosing = optionChoosing({ ...lane.values.maskRow(field), options }, text);
  const { id, confidence } = await lane.ask((decider, signal) => decider.choose(choosing, signal));
  return confidence >= (await lane.course.threshold()) ? id : undefined;
}

async function select(lane: Lane, entry: Entry, text: string): Outcome {
  const { field } = entry;
  const optionsIn = ({ elements }: Observation): string[] => findAgain(field, elements)?.options ?? [];
  let option = matchOption(field.options ?? [], text);
  if (option === undefined && field.options) {
    // The options may follow from the field before, as regions follow from a country.
    await lane.waitFor((page) => optionsIn(page).length > 1);
    option = matchOption(optionsIn(await lane.page()), text);
  }
  // The browser knows every option, also those that the table leaves out or that show only once the list is open.
  const refusal = await put(lane, entry, "SELECT", { action: "select", option: option ?? text });
  if (refusal?.code !== "no_such_option") return refusal;
  const options = Array.isArray(refusal.details.options) ? refusal.details.options.map(String) : (field.options ?? []);
  option = await optionFor(lane, field, options, text);
  if (option === undefined) throw noOption(lane, entry, options);
  return put(lane, entry, "SELECT", { action: "select", option });
}

/** Ticks the members of a group that the text names: one radio button, or checkboxes with commas between them. */
async function tickNamed(lane: Lane, entry: Entry, text: string): Outcome {
  const members = membersOf(entry.field, lane.seen?.elements ?? []);
  const labels = members.map(({ label }) => label);
  const named = (part: string): Row | undefined => {
    const label = matchOption(labels, part) ?? labels.find((label) => tickOf(label) === (tickOf(part) ?? "neither"));
    return members.find((member) => member.label === label);
  };
  const rows = named(text) || !isTickable(entry.field) ? [named(text)] : text.split(",").map(named);
  const [first, ...others] = rows.flatMap((row) => row ?? []);
  if (!first || rows.includes(undefined))
    throw noOption(lane, entry, isTickable(entry.field) ? ["yes", "no", ...labels] : labels);
  const refusal = await put(lane, entry, "CHECK", { action: "check" }, first);
  for (const target of refusal ? [] : others) await followUp(lane, entry, "CHECK", "check", target);
  return refusal;
}

/** A further action of the same entry. A recipe does not keep it, since another value needs another. */
async function followUp(
  lane: Lane,
  entry: Entry,
  operation: string,
  action: Action["action"],
  target: Row,
): Promise<void> {
  const { value, confidence, flagged } = entry;
  const move = { operation, target, value: value.name, confidence, flagged, wait: "entry" } as const;
  const refusal = await perform(lane, { ...move, action: { action, ref: target.ref } });
  if (refusal) throw refusal;
}

/** Picks the suggestion that a combobox offers for its text. If none fits, the text stays as it was typed. */
async function takeSuggestion(lane: Lane, entry: Entry, text: string, earlier: Row[]): Promise<void> {
  const known = new Set(earlier.map(({ ref }) => ref));
  const offered = (): Row[] =>
    (lane.seen?.elements ?? []).filter(({ role, ref }) => role === "option" && !known.has(ref));
  if (!(await lane.waitFor(() => offered().length > 0))) return;
  const option = await optionFor(lane, entry.field, [...new Set(offered().map(({ label }) => label))], text);
  const target = offered().find(({ label }) => label === option);
  if (target) await followUp(lane, entry, "CLICK", "click", target);
}

/** Puts a value into a field of any kind. It gives the browser's refusal, if the field could not be used. */
export async function enter(lane: Lane, entry: Entry): Outcome {
  const { field, value } = entry;
  const { text } = value;
  if (text === undefined) return put(lane, entry, "TYPE_TEXT", { action: "fill", secret: value.name });
  if (entry.plain) return put(lane, entry, "TYPE_TEXT", { action: "fill", text });
  const tick = isTickable(field) ? tickOf(text) : undefined;
  if (tick !== undefined) return put(lane, entry, tick ? "CHECK" : "UNCHECK", { action: tick ? "check" : "uncheck" });
  if (isTickable(field) || field.role === "radiogroup") return tickNamed(lane, entry, text);
  if (!field.operations.includes("TYPE_TEXT")) return select(lane, entry, text);

  const earlier = lane.seen?.elements ?? [];
  const refusal = await put(lane, entry, "TYPE_TEXT", { action: "fill", text });
  // A list that the browser itself draws, from `options`, needs no pick: the text is the value.
  if (!refusal && text && field.role === "combobox" && !field.options) await takeSuggestion(lane, entry, text, earlier);
  return refusal;
}
