import type { Decider } from "../../../packages/core/src/decide/decider.ts";
import { jevDecider } from "../../../packages/core/src/decide/jev-decider.ts";
import { localDecider } from "../../../packages/core/src/decide/local/decider.ts";
import type { JevClient } from "../../../packages/core/src/jev/questions.ts";
import type { Usage } from "../../../packages/core/src/jev/usage.ts";
import { type Provider, type Settings, settings } from "../../../packages/core/src/protocol/settings.ts";
import { findKey } from "../credentials/key.ts";
import { recordSpending, reserveUnderCap } from "../ledger/ledger.ts";
import { type ClientSettings, HttpJev } from "./client.ts";

/** Who decides. `jev` is absent with the local provider, which answers no free questions. */
export interface Model {
  provider: Provider;
  decider: Decider;
  jev: JevClient | undefined;
}

export type ModelChoice = Partial<Pick<Settings, "provider" | "model" | "timeout_s">>;

/** What holds where there is no popup to say. */
export const DEFAULTS = settings.parse({});

function modelOf(provider: Provider, client: ClientSettings): Model {
  if (provider === "local") return { provider, decider: localDecider, jev: undefined };
  const jev = new HttpJev(client);
  return { provider, decider: jevDecider(jev), jev };
}

function recordIfPossible(usage: Usage): void {
  try {
    recordSpending(usage);
  } catch {
    // With no cap to keep, a read-only home folder is no reason to lose an answer that is paid for.
  }
}

/** The model of a command that runs without the browser. The popup does not govern it. */
export function ownModel({ provider = "jev", model, timeout_s = DEFAULTS.timeout_s }: ModelChoice = {}): Model {
  return modelOf(provider, { model, timeout_s, credential: () => findKey({ dotenv: true }), record: recordIfPossible });
}

/** The host's model under the popup's settings, whatever the switch says. */
export function modelUnder({ provider, model, timeout_s, daily_cap_usd }: Settings): Model {
  return modelOf(provider, {
    model,
    timeout_s,
    credential: () => findKey({ dotenv: false }),
    admit: (cost) => reserveUnderCap(daily_cap_usd, cost),
    record: recordSpending,
  });
}
