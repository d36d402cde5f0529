import { JevtabError } from "../protocol/errors.ts";
import { maskDeep } from "../text/mask.ts";
import type { Content, JevRequest, Question } from "./questions.ts";

/** An answer comes back under its key, so a key cannot be masked or repaired. */
function checkedKey(key: string): string {
  if (maskDeep(key) === key) return key;
  throw new JevtabError("bad_input", "An id of an option or question looks like a credential, or is broken text.", {
    fix: "Use a plain id, and put the rest in its description.",
  });
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [checkedKey(key), map(value)]));
}

function outgoingQuestion({ type, instructions, criteria }: Question): object {
  const masked = Array.isArray(criteria)
    ? maskDeep(criteria)
    : criteria && mapValues<Content, Content>(criteria, maskDeep);
  return { type, instructions: maskDeep(instructions), criteria: masked };
}

/** A request's body: credentials masked, and no half of a surrogate pair, for which the service refuses it all. */
export function outgoing(model: string, { state, questions }: JevRequest): string {
  return JSON.stringify({ model, state: maskDeep(state), questions: mapValues(questions, outgoingQuestion) });
}
