export interface Passage {
  /** How the caller knows it. Jev never sees this. */
  id: string;
  heading?: string;
  text: string;
}

/** What is judged: a page, a file, or several files with a command's output. */
export interface Source {
  /** Always sent whole. */
  state: Record<string, unknown>;
  /** What `locate` chooses among. */
  passages?: Passage[];
  /** With this, the passages are the source's text, and the most relevant that fit become this field of the state. */
  into?: string;
  /** Passages that were left out before the judge was given the rest. */
  omitted?: { passages: number; characters: number };
}

/** The passages of one request, by the key that Jev knows each by. */
export type Shown = Map<string, Passage>;
