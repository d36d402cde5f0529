import type { JevClient, JevReply, JevRequest, Questions } from "../jev/questions.ts";
import { NO_USAGE } from "../jev/usage.ts";
import { JevtabError } from "../protocol/errors.ts";
import { clip } from "../text/clip.ts";
import { textLength } from "../text/length.ts";
import type { Grounded, Judgment, Spent } from "./answers.ts";
import type { Ask } from "./asks.ts";
import { Budget } from "./budget.ts";
import type { AnswerCache } from "./cache.ts";
import { type Inquiry, inquiriesOf } from "./inquiries.ts";
import { judgeLocally, unjudged } from "./local.ts";
import { replyTo } from "./round.ts";
import { search } from "./search.ts";
import type { Passage, Source } from "./source.ts";

export interface JudgeOptions {
  /** Undefined under the `local` provider. */
  client: JevClient | undefined;
  maxCalls: number;
  signal: AbortSignal;
  cache?: AnswerCache;
  /** The model's name as configured, which keeps one model's cached answers from another. */
  model?: string;
}

const HEADINGS_NAMED = 12;

/** Answers typed questions about any text. Make one for each call: its sources share the budget. */
export class Judge {
  readonly #options: JudgeOptions;
  readonly #budget: Budget;
  #cached = 0;

  constructor(options: JudgeOptions) {
    this.#options = options;
    this.#budget = new Budget(options.client, options.maxCalls, options.signal);
  }

  get spent(): Spent {
    return { ...this.#budget.spent, cached: this.#cached };
  }

  /** The exact bodies of the requests that were answered. */
  get sent(): string[] {
    return this.#budget.sent;
  }

  /** Why Jev could not be asked, if it failed. What that cut off is unjudged. */
  get failure(): JevtabError | undefined {
    return this.#budget.failure;
  }

  /** A client for the caller's own questions, under the same budget and cache. */
  readonly client: JevClient = {
    ask: async <Q extends Questions>(request: JevRequest<Q>, signal?: AbortSignal): Promise<JevReply<Q>> => {
      const key = this.#keyOf(request);
      const known = this.#recall<JevReply<Q>>(key);
      if (known) return known;
      const reply = await this.#budget.ask(request, signal);
      this.#options.cache?.set(key, { ...reply, usage: NO_USAGE, sent: "" });
      return reply;
    },
  };

  /** Asks through `client`. Undefined means unjudged. */
  async ask<Q extends Questions>(state: string | object, questions: Q): Promise<JevReply<Q>["answers"] | undefined> {
    const reply = await replyTo(this.client, { state, questions });
    return reply instanceof JevtabError ? undefined : reply.answers;
  }

  async judge(source: Source, asks: Ask[]): Promise<Judgment> {
    const { cache } = this.#options;
    const inquiries = inquiriesOf(asks);
    const digest = this.#keyOf(source);
    const keyOf = ({ identity }: Inquiry): string => this.#keyOf([digest, identity]);
    const known = inquiries.map((inquiry) => this.#withoutAsking(inquiry, source, keyOf(inquiry)));
    const fresh = await search(
      this.#budget,
      source,
      inquiries.filter((_, place) => !known[place]),
    );
    for (const [inquiry, { settled, ...grounded }] of fresh) if (settled) cache?.set(keyOf(inquiry), grounded);
    const found = inquiries.map((inquiry, place) => ({
      about: inquiry.about,
      ...(known[place] ?? fresh.get(inquiry) ?? unjudged("It was not asked.")),
    }));
    return {
      answers: found.map(({ about, finding }) => ({ ...about, ...finding })),
      seen: source.passages && seenOf(source, source.passages, new Set(found.flatMap(({ seen }) => seen))),
    };
  }

  #keyOf(asked: object): string {
    const { cache, model } = this.#options;
    return cache?.digest(JSON.stringify([model, asked])) ?? "";
  }

  #recall<T>(key: string): T | undefined {
    const known = this.#options.client && this.#options.cache?.get<T>(key);
    if (known) this.#cached++;
    return known;
  }

  #withoutAsking(inquiry: Inquiry, { passages = [], into }: Source, key: string): Grounded | undefined {
    if (passages.length === 0 && into) return unjudged("There is no text to judge.");
    if (passages.length === 0 && inquiry.about.intent === "locate")
      return unjudged("This source has no passages to choose among.");
    if (!this.#options.client) return judgeLocally(inquiry, passages);
    const cached = this.#recall<Grounded>(key);
    return cached && { ...cached, finding: { ...cached.finding, cached: true } };
  }
}

function seenOf({ omitted }: Source, passages: Passage[], places: Set<number>): Judgment["seen"] {
  const seen = passages.filter((_, place) => places.has(place));
  const total = passages.length + (omitted?.passages ?? 0);
  const headings = seen.length < total ? new Set(seen.flatMap(({ heading }) => heading || [])) : [];
  return {
    passages: seen.length,
    total_passages: total,
    characters: textLength(seen),
    total_characters: textLength(passages) + (omitted?.characters ?? 0),
    headings: [...headings].slice(0, HEADINGS_NAMED).map((heading) => clip(heading, 80)),
  };
}
