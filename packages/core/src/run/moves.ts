import type { Row } from "../decide/decider.ts";
import type { Dialog } from "../protocol/observation.ts";
import type { Action } from "./browser.ts";
import type { Lane } from "./lane.ts";
import type { Move } from "./move.ts";
import { targetOf } from "./targets.ts";

// The moves that a decision, a rule and a recipe have in common.

export function useMove(lane: Lane, kind: "click" | "focus" | "press_enter", target: Row): Move {
  const action: Action = kind === "press_enter" ? { action: "press", key: "Enter" } : { action: kind };
  return {
    operation: kind.toUpperCase(),
    action: { ...action, ref: target.ref },
    target,
    wait: kind === "focus" ? "none" : undefined,
    record: { action: kind, target: targetOf(target, lane) },
  };
}

export function selectMove(lane: Lane, target: Row, option: string): Move {
  return {
    operation: "SELECT",
    action: { action: "select", ref: target.ref, option: lane.values.unmask(option) },
    target,
    record: { action: "select", target: targetOf(target, lane), option },
  };
}

export function scrollMove(kind: "scroll_down" | "scroll_up"): Move {
  const action: Action = { action: "scroll", direction: kind === "scroll_up" ? "up" : "down" };
  return { operation: kind.toUpperCase(), action, record: { action: kind } };
}

export function dialogMove(lane: Lane, kind: "accept" | "dismiss", { message }: Dialog): Move {
  return {
    operation: kind.toUpperCase(),
    action: { action: "dialog", dismiss: kind === "dismiss" },
    record: { action: kind, message: lane.values.mask(message).slice(0, 2000) },
  };
}
