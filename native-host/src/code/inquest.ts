import { Judge } from "../../../packages/core/src/judge/judge.ts";
import type { CodeReport } from "../../../packages/core/src/protocol/code-results.ts";
import { modelName } from "../credentials/key.ts";
import { ownModel } from "../jev/model.ts";
import type { OwnContext } from "../own/context.ts";
import { answerCache } from "../read/answer-cache.ts";
import { Repository } from "./repository/repository.ts";
import { isSkipped, type Skipped } from "./repository/skip.ts";

/** Limit: the most skipped files, and the most unjudged things, that a code tool names. */
const MAX_NAMED = 300;

/** One call of a code tool: the repository, the judge with its budget, and the account of what was left out. */
export class Inquest {
  readonly repository: Repository;
  readonly judge: Judge;
  readonly context: OwnContext;
  readonly #skipped = new Map<string, Skipped>();
  readonly #unjudged = new Set<string>();

  private constructor(repository: Repository, maxCalls: number, context: OwnContext) {
    this.repository = repository;
    this.context = context;
    this.judge = new Judge({
      client: ownModel().jev,
      model: modelName(),
      maxCalls,
      signal: context.signal,
      cache: answerCache,
    });
  }

  static async open(maxCalls: number, context: OwnContext): Promise<Inquest> {
    return new Inquest(await Repository.open(process.cwd()), maxCalls, context);
  }

  /** Gives what could be read, and notes the rest as skipped. */
  keep<T extends object>(files: (T | Skipped)[]): T[] {
    for (const file of files) if (isSkipped(file)) this.#skipped.set(file.path, file);
    return files.filter((file): file is T => !isSkipped(file));
  }

  leaveUnjudged(what: string): void {
    this.#unjudged.add(what);
  }

  report(next: string): CodeReport {
    const { spent, failure } = this.judge;
    const [skipped, unjudged] = [[...this.#skipped.values()], [...this.#unjudged]];
    const more = (list: unknown[]): string[] =>
      list.length > MAX_NAMED ? [`and ${list.length - MAX_NAMED} more`] : [];
    const asked = spent.usage.requests > 0;
    return {
      status: failure ? "provider_error" : "ok",
      next: failure ? `Jev could not be asked: ${failure.message} ${next}` : next,
      skipped: [...skipped.slice(0, MAX_NAMED), ...more(skipped).map((reason) => ({ path: "…", reason }))],
      unjudged: [...unjudged.slice(0, MAX_NAMED), ...more(unjudged)],
      freshness: spent.cached ? (asked ? "partly_cached" : "cached") : asked ? "fresh" : "not_asked",
      spent,
      failure: failure?.toJSON().error,
    };
  }
}
