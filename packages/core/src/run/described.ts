import type { Row } from "../decide/decider.ts";
import type { WorkflowStep } from "../protocol/run/workflow.ts";
import { chooseAmong } from "./choose.ts";
import { fieldsOf, isTickable } from "./fields.ts";
import type { Lane } from "./lane.ts";
import { Stop } from "./stop.ts";
import { isSameWording, onlyOne } from "./targets.ts";
import { nameOf, quoted } from "./words.ts";

const takesText = ({ operations }: Row): boolean => operations.includes("TYPE_TEXT");

/** The elements that an action can have as its target. Any usable one serves the others. */
const SUITED: Partial<Record<WorkflowStep["action"], (row: Row) => boolean>> = {
  fill: takesText,
  type: takesText,
  select: ({ operations, role }) => operations.includes("SELECT") || role === "combobox" || role === "listbox",
  check: (row) => isTickable(row) || row.role.endsWith("radio"),
  uncheck: isTickable,
};

/** The element that words describe. A label that only one element has needs no request. */
export async function findDescribed(
  lane: Lane,
  action: WorkflowStep["action"],
  words: string,
): Promise<{ target: Row; confidence?: number }> {
  const { elements } = await lane.page();
  const suits = SUITED[action] ?? (({ disabled }) => !disabled);
  const rows = action === "enter" ? fieldsOf(elements) : elements.filter(suits);
  const exact = onlyOne(rows.filter(({ label }) => isSameWording(label, words)));
  if (exact) return { target: exact };
  const offers = rows.map((target) => ({ id: target.ref, description: nameOf(target), target }));
  const { offer, confidence = 0 } = offers.length > 0 ? await chooseAmong(lane, offers, words) : {};
  if (!offer) throw new Stop("abstained", `No element is clearly ${quoted(words)}.`);
  return { target: offer.target, confidence };
}
