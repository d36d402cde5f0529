import { fromFailure, hasCode, toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { policyCalls } from "../../../packages/core/src/protocol/links/worker/policy.ts";
import type { WorkerContract } from "../../../packages/core/src/protocol/links/worker.ts";
import type { Caller } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { Scrubber } from "./scrub.ts";
import { listSecrets, secretNamed, secretsStamp, seenSecrets } from "./store.ts";

/** A locked keychain may ask the user each time that it is tried. */
const RETRY_MS = 10 * 60 * 1000;

let loading: { stamp?: string; done?: Promise<void>; retryAt?: number } = {};
let built: { count: number; scrubber?: Scrubber } = { count: 0 };

async function readAll(): Promise<void> {
  for (const { name } of await listSecrets()) {
    await secretNamed(name).catch((thrown) => (hasCode(thrown, "no_keychain") ? Promise.reject(thrown) : undefined));
  }
}

/**
 * The scrubber of every stored secret, if there are any. It is not only of those that this host has typed: a page
 * keeps showing what an earlier host typed. Without secrets, this costs one `stat`.
 */
export async function currentScrubber(): Promise<Scrubber | undefined> {
  const stamp = secretsStamp();
  if (stamp !== loading.stamp || Date.now() > (loading.retryAt ?? Infinity)) {
    const attempt: typeof loading = { stamp };
    // What cannot be read cannot be typed either, so other work goes on.
    attempt.done = readAll().catch(() => {
      attempt.retryAt = Date.now() + RETRY_MS;
    });
    loading = attempt;
  }
  await loading.done;
  const seen = seenSecrets();
  if (seen.size !== built.count) built = { count: seen.size, scrubber: new Scrubber([...seen.values()]) };
  return built.scrubber;
}

export async function scrubbed<T>(value: T): Promise<T> {
  return (await currentScrubber())?.json(value) ?? value;
}

/** All that the host knows of a page comes through this caller, so no secret gets past it to an agent or to Jev. */
export function scrubbing(call: Caller<WorkerContract>): Caller<WorkerContract> {
  return async (name, input, options) => {
    if (Object.hasOwn(policyCalls, name)) return call(name, input, options);
    try {
      return await scrubbed(await call(name, input, options));
    } catch (thrown) {
      const failure = toJevtabError(thrown).toJSON();
      const { error, ...details } = await scrubbed(failure);
      throw fromFailure({ ...details, error: { ...error, code: failure.error.code } });
    }
  };
}
