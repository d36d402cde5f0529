// Only the debugger can tell which elements a page listens to, and it names them by numbers of its own. The worker uses
// it to call the content script's desk, which learns the element behind each number.

/** The desk is the content script's global of this name, followed by the document's id. */
export const LISTENER_DESK = "listeners:";

export interface ListenerDesk {
  /** The parts of the document that are in view, or nothing if it is small enough to ask about as a whole. */
  parts(): Element[] | undefined;
  learn(numbers: number[], ...nodes: Node[]): void;
}

/** What an element's listeners react to, as bits. */
export const CLICKS = 1;
export const HOVERS = 2;
