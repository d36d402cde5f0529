import type { Row } from "../decide/decider.ts";
import type { Observation } from "../protocol/observation.ts";
import type { ActionRule } from "../protocol/run/request.ts";
import { chooseAmong, type Offer } from "./choose.ts";
import type { Lane } from "./lane.ts";
import { useMove } from "./moves.ts";
import type { Plan } from "./plan.ts";
import { Stop } from "./stop.ts";
import { nameOf } from "./words.ts";

const DONE = { id: "DONE", description: "The goal is reached; nothing is left to do" };

type RuleOffer = Offer & { rule?: ActionRule };

/** A rule's text is a value like any other, named for its field, so that Jev and recipes never get it. */
export function valuesOf(rules: ActionRule[] = []): Record<string, string> {
  return Object.fromEntries(
    rules.flatMap((rule, place) => (rule.value === undefined ? [] : [[nameFor(rules, place), rule.value]])),
  );
}

function nameFor(rules: ActionRule[], place: number): string {
  const name = rules[place]?.name.replace(/[{}\p{Cc}]/gu, "").slice(0, 180) || "text";
  const isFirst = rules.findIndex((rule) => rule.action === "fill" && rule.name === rules[place]?.name) === place;
  return isFirst ? name : `${name} ${place + 1}`;
}

function offersOn(lane: Lane, rules: ActionRule[], rows: Row[]): RuleOffer[] {
  return rules.flatMap((rule, place) => {
    const [target, twin] = rows.filter(({ role, label }) => role === rule.role && label === rule.name);
    if (!target || twin || target.disabled) return [];
    const filled =
      rule.action === "fill" && target.value && lane.values.named(nameFor(rules, place))?.field?.ref === target.ref;
    const text = rule.action === "fill" ? ` with {{${nameFor(rules, place)}}}` : "";
    return filled
      ? []
      : { id: `rule${place + 1}`, description: `${rule.action} ${nameOf(target)}${text}`, target, rule };
  });
}

/** With rules, the decider picks among those that match exactly one element, and nothing else can run. */
export async function planByRules(lane: Lane, page: Observation, rules: ActionRule[]): Promise<Plan> {
  const offers = offersOn(lane, rules, page.elements);
  if (offers.length === 0) {
    // After an action, the page that the rules were written for may be gone because the goal is reached.
    const hasCome = async ({ elements }: Observation) =>
      (await lane.holds()) || offersOn(lane, rules, elements).length > 0;
    if (lane.history.length > 0 && (await lane.waitFor(hasCome))) return { page, entries: [] };
    throw new Stop("needs_input", "No action rule matches exactly one usable element.", {
      fix: "Resume with rules that have a role and an exact name from the table.",
    });
  }
  const { offer, confidence } = await chooseAmong<RuleOffer>(lane, lane.condition ? offers : [...offers, DONE]);
  const { rule, target } = offer ?? {};
  if (!rule || !target) return { page, verdict: offer ? "DONE" : "BLOCKED", confidence };
  if (rule.action !== "fill") return { page, move: { ...useMove(lane, rule.action, target), confidence } };
  const value = lane.values.named(nameFor(rules, rules.indexOf(rule)));
  return value
    ? { page, entries: [{ value, field: target, confidence, plain: true }] }
    : { page, lacking: target, confidence };
}
