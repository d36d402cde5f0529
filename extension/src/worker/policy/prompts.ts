import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Prompt, PromptAnswer, Question } from "../../../../packages/core/src/protocol/policy.ts";
import { sleep } from "../../../../packages/core/src/time.ts";
import { announceChange } from "./state.ts";
import { onOff } from "./switch.ts";

/** Limit: how long a call waits for the user's answer before its caller is told, in milliseconds. */
const WAIT_MS = 8000;
/** Limit: how long a prompt stays open, and then how long its approval can be used, in milliseconds. */
const LIFETIME_MS = 5 * 60 * 1000;
/** Limit: the most prompts that wait for the user at once. */
const MAX_PROMPTS = 20;

const ANSWERS: Record<Question["kind"], PromptAnswer[]> = {
  grant: ["refuse", "task", "always", "all"],
  approval: ["refuse", "approve"],
};

/** A prompt, from its first asking until one call has taken its answer. */
interface Entry {
  prompt: Prompt;
  answer?: PromptAnswer;
  /** Resolves when the prompt is answered or withdrawn. */
  closed: PromiseWithResolvers<void>;
  timer?: ReturnType<typeof setTimeout>;
}

type AnswerListener = (prompt: Prompt, answer: PromptAnswer) => Promise<void>;

const entries = new Map<string, Entry>();
const answerListeners: AnswerListener[] = [];

/** The prompts that wait for the user, oldest first. */
export function pendingPrompts(): Prompt[] {
  return [...entries.values()].filter(({ answer }) => !answer).map(({ prompt }) => prompt);
}

/**
 * Puts a question to the user, unless the same one is open, and gives the answer if it comes in time. A later answer
 * is kept for the next call with the same question and `binding`. Either way, exactly one call receives it.
 */
export async function askUser(
  question: Question,
  binding: string,
  signal: AbortSignal,
): Promise<PromptAnswer | undefined> {
  signal.throwIfAborted();
  const key = JSON.stringify([question.kind, question.task, question.site, binding]);
  const known = entries.get(key);
  // Timers stand still while the computer sleeps, so the clock has the last word.
  const entry = known && known.prompt.expires_at > Date.now() ? known : open(key, question);
  await Promise.race([entry.closed.promise, sleep(WAIT_MS, signal)]);
  signal.throwIfAborted();
  if (!entry.answer || entries.get(key) !== entry) return undefined;
  forget(key);
  return entry.answer;
}

function open(key: string, question: Question): Entry {
  forget(key);
  if (pendingPrompts().length >= MAX_PROMPTS) {
    throw new JevtabError("refused", `${MAX_PROMPTS} prompts already wait for the user.`, {
      fix: "Ask the user to answer them in Jevtab's window.",
    });
  }
  const prompt = { ...question, id: crypto.randomUUID(), expires_at: Date.now() + LIFETIME_MS };
  const timer = setTimeout(() => answerPrompt(prompt.id, "refuse"), LIFETIME_MS);
  const entry = { prompt, timer, closed: Promise.withResolvers<void>() };
  entries.set(key, entry);
  announceChange();
  return entry;
}

function forget(key: string): void {
  const entry = entries.get(key);
  entries.delete(key);
  clearTimeout(entry?.timer);
  entry?.closed.resolve();
}

/** Takes the user's answer. One to a prompt that is no longer open does nothing. */
export async function answerPrompt(id: string, given: PromptAnswer): Promise<void> {
  const [key, entry] = [...entries].find(([, { prompt, answer }]) => prompt.id === id && !answer) ?? [];
  if (!key || !entry) return;
  const { prompt } = entry;
  if (!ANSWERS[prompt.kind].includes(given)) throw new JevtabError("bad_input", "The prompt has no such answer.");
  const answer = prompt.expires_at > Date.now() ? given : "refuse";
  clearTimeout(entry.timer);
  entry.answer = answer;
  entry.timer = setTimeout(() => forget(key), LIFETIME_MS);
  entry.prompt = { ...prompt, expires_at: Date.now() + LIFETIME_MS };
  try {
    await Promise.all(answerListeners.map((listener) => listener(prompt, answer)));
  } finally {
    entry.closed.resolve();
    announceChange();
  }
}

export async function refuseAllPrompts(): Promise<void> {
  await Promise.all(pendingPrompts().map(({ id }) => answerPrompt(id, "refuse")));
}

/** `listener` runs before the waiting call hears the answer. */
export function onAnswer(listener: AnswerListener): void {
  answerListeners.push(listener);
}

/** Drops prompts, and answers that no call has taken yet. */
export function withdrawPrompts(matches: (prompt: Prompt) => boolean): void {
  const keys = [...entries].filter(([, { prompt }]) => matches(prompt)).map(([key]) => key);
  for (const key of keys) forget(key);
  if (keys.length > 0) announceChange();
}

onOff(() => withdrawPrompts(() => true));
