import type { Usage } from "../jev/questions.ts";
import type { Observation, PageElement } from "../protocol/observation.ts";
import type { Provider } from "../protocol/settings.ts";

export const TARGET_OPERATIONS = ["CLICK", "TYPE_TEXT", "SELECT", "PRESS_ENTER"] as const;
export const OPERATIONS = [...TARGET_OPERATIONS, "SCROLL_DOWN", "SCROLL_UP", "WAIT", "DONE", "BLOCKED"] as const;
export type TargetOperation = (typeof TARGET_OPERATIONS)[number];
export type Operation = (typeof OPERATIONS)[number];

/** How many of the leading targets a decision reports. */
export const LEADING = 10;
/** What stands for "none of these" among a caller's own options. */
export const ABSTAIN = "abstain";

/** An element as a decision needs it. */
export type Row = Omit<PageElement, "rect">;

/** What a decision needs of an observation. */
export interface Page extends Pick<Observation, "url" | "title" | "text"> {
  scroll?: Observation["scroll"];
  omitted?: number;
  elements: Row[];
}

/** The operation, in a history, of a step that the browser refused. */
export const REFUSAL = "REFUSED";
/** The operation, in a history, of closing an alert, which a run does without being asked. */
export const ALERT_CLOSED = "CLOSE_ALERT";

export interface PastStep {
  operation: string;
  /** The target's label. */
  target?: string;
  /** The name of the value that it entered. */
  value?: string;
  /** What it changed, in words. */
  changed?: string;
}

export interface Situation {
  goal: string;
  guidance?: string;
  page: Page;
  /** Earlier steps, oldest first: each a `PastStep`, or whatever a caller supplied. */
  history?: unknown[];
  /** The names of the values that still need a field. */
  values?: string[];
  /** The fields that they may go in. The default is the page's text fields and dropdowns. */
  fields?: Row[];
  /** Operations that the caller cannot carry out. */
  without?: Operation[];
  askIrreversible?: boolean;
  /** Fetches the whole page's table, for when the target is not in this one. */
  widen?: () => Promise<Page>;
}

export interface Accounting {
  provider: Provider;
  model: string;
  usage: Usage;
  timing_ms: number;
  /** The bodies of the requests, exactly as they went out. */
  sent: string[];
  /** Anything unusual about how the answer was reached. */
  note?: string;
}

export interface Placement {
  name: string;
  /** Absent if the page has no field for the value. */
  element?: Row;
  confidence: number;
}

export interface Decision extends Accounting {
  operation: Operation;
  /** An element of the page that supports the operation. Every operation that needs one has one. */
  target?: Row;
  /** For SELECT, the one of the target's options that the goal asks for, if it asks for any. */
  option?: string;
  confidence: number;
  operation_probabilities: Partial<Record<Operation, number>>;
  /** The leading targets, best first. */
  candidates: { element: Row; probability: number }[];
  fields: Placement[];
  /** The probability that the next step cannot be undone. */
  irreversible?: number;
}

export interface Choosing {
  goal: string;
  guidance?: string;
  page?: Page;
  /** What the caller observed, in a form of its own. */
  state?: string | object;
  history?: unknown[];
  options: { id: string; description: string }[];
}

export interface Choice extends Accounting {
  /** Absent if the provider abstained. */
  id?: string;
  confidence: number;
  probabilities: Record<string, number>;
}

export interface Assessment extends Accounting {
  /** The probability that the goal is reached. Absent if the provider cannot judge. */
  complete?: number;
}

/** What a provider works out, before its cost is added. */
export type Finding<Result extends Accounting> = Omit<Result, keyof Accounting> & Pick<Accounting, "note">;

export interface Decider {
  readonly provider: Provider;
  /** The next operation toward the goal, its target, and a field for each named value. */
  decide(situation: Situation, signal?: AbortSignal): Promise<Decision>;
  /** One of the caller's own options, or none. */
  choose(choosing: Choosing, signal?: AbortSignal): Promise<Choice>;
  /** Whether the page shows that the goal is reached. */
  assess(situation: Situation, signal?: AbortSignal): Promise<Assessment>;
}
