import type { ActionName, Direction } from "../protocol/action.ts";
import type { Observation } from "../protocol/observation.ts";

/** What the loop wants a table to hold. A browser that always lists the whole page may ignore it. */
export interface Look {
  scope?: "viewport" | "page";
  /** Add the off-screen elements that match these words. */
  shortlist?: string;
  /** Add the off-screen form fields, and their forms' buttons. */
  fields?: boolean;
  /** Give each element's `guard`, which changes when its row or form does. */
  guards?: boolean;
}

/**
 * An action, in the words of `act`. A goal or a recipe needs only `click`, `focus`, `fill`, `select`, `check`,
 * `uncheck`, `press`, `scroll` and `dialog`. A workflow passes on whichever its steps name.
 */
export interface Action {
  action: ActionName;
  ref?: string;
  text?: string;
  /** The name of a stored secret, in place of `text`. */
  secret?: string;
  option?: string;
  key?: string;
  direction?: Direction;
  /** Cancel the dialog. Without this it is accepted. */
  dismiss?: boolean;
  url?: string;
  x?: number;
  y?: number;
  to_x?: number;
  to_y?: number;
}

export interface BrowserCall {
  /** A tab that an earlier observation or `open` named. Without one, the browser uses its current tab. */
  tab?: string;
  signal: AbortSignal;
}

/** Why a step should wait for the user's approval, whatever the browser's own rules say. */
export type Flag = "model" | "recipe";

export interface Acted {
  /** The tab to go on in, if the action opened one. */
  tab?: string;
  /** The table after the action, if `look` asked for one and it came at no extra cost. */
  observation?: Observation;
  approval?: boolean;
  execution_state?: "confirmed" | "unconfirmed";
}

/** All that the loop needs of a browser tool. */
export interface Browser {
  observe(look: Look, call: BrowserCall): Promise<Observation>;
  /**
   * Acts once. An error means that the action may have happened, unless it is a `JevtabError` whose details have
   * `execution_state: "not_started"`.
   */
  act(action: Action, call: BrowserCall & { look?: Look; flagged?: Flag }): Promise<Acted | undefined>;
  /** Whether the whole page's rendered text holds `text`. Hidden text and field values must not count. */
  hasText(text: string, call: BrowserCall): Promise<boolean>;
  /** Opens a tab, and gives its id. Only `url` and a workflow's tabs need this and `close`. */
  open?(url: string, call: BrowserCall): Promise<string>;
  close?(call: BrowserCall): Promise<void>;
}
