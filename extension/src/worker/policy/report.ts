import type { PolicyState } from "../../../../packages/core/src/protocol/policy.ts";
import { currentActivation } from "./readiness.ts";
import { currentSettings } from "./settings.ts";
import { state, storageFault } from "./state.ts";
import { whileOn } from "./switch.ts";

export function policyState(): PolicyState {
  return {
    enabled: !whileOn().aborted,
    unattended: state.session.unattended === true,
    settings: currentSettings(),
    activation: currentActivation(),
    storage_fault: storageFault(),
  };
}
