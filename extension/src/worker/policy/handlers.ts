import type { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { LaunchOrder } from "../../../../packages/core/src/protocol/links/host/session.ts";
import type { policyCalls } from "../../../../packages/core/src/protocol/links/worker/policy.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { callHost } from "../host-link.ts";
import { checkReadiness, currentActivation, noteHostLost, whenReady } from "./readiness.ts";
import { policyState } from "./report.ts";
import { changeState, loaded, onPolicyChange, state } from "./state.ts";

export const policyHandlers: Handlers<typeof policyCalls> = {
  state: policyState,
  ready: (_, { signal }) => whenReady(signal),
  key_changed() {
    void checkReadiness();
    return {};
  },
};

/** What the host was last told. It is undefined while there is no host to tell. */
let told: string | undefined;

function tellHost(): void {
  const now = policyState();
  if (told === undefined || told === JSON.stringify(now)) return;
  told = JSON.stringify(now);
  // A host that misses this is told when it links up again.
  callHost("policy_changed", now).catch(() => {});
}

// The calls that OFF has aborted answer first, since only they know how far they got.
onPolicyChange(() => setTimeout(tellHost));

/** A launch order applies once in a browser's session, so that a restarted host never undoes the user's OFF. */
async function obey({ unattended, provider, site }: LaunchOrder): Promise<void> {
  if (state.session.launched) return;
  const grants = site ? [{ site, scope: "until_off" as const }] : [];
  await changeState({ session: { launched: true, enabled: true, unattended, provider, grants } });
}

export async function onHostLinked(launch: LaunchOrder | undefined): Promise<void> {
  await loaded;
  if (currentActivation().state !== "checking") void checkReadiness();
  if (launch) await obey(launch);
  told = "";
  tellHost();
}

export function onHostLost(error: JevtabError): void {
  told = undefined;
  void loaded.then(() => noteHostLost(error));
}
