import type { LaunchOrder } from "../../../../packages/core/src/protocol/links/host/session.ts";
import type { policyCalls } from "../../../../packages/core/src/protocol/links/worker/policy.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { settings } from "../../../../packages/core/src/protocol/settings.ts";
import { allow } from "./grants.ts";
import { switchOn, whileOn } from "./switch.ts";

let current = settings.parse({});

export const policyHandlers: Handlers<typeof policyCalls> = {
  state: () => ({ enabled: !whileOn().aborted, settings: current }),
};

export async function onHostLinked(launch: LaunchOrder | undefined): Promise<void> {
  if (!launch) return;
  if (launch.unattended) allow("*");
  if (launch.site) allow(launch.site);
  current = settings.parse({ provider: launch.provider });
  await switchOn();
}
