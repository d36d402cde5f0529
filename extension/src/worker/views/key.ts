import { toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { ViewState } from "../../links/views.ts";
import { checkReadiness } from "../policy/readiness.ts";
import { announceChange } from "../policy/state.ts";

export const keyChange: ViewState["keyChange"] = { asking: false, ended: 0 };

/** Has the host change the key, one change at a time. It goes on after the popup has closed. */
export async function changeKey(change: () => Promise<boolean>, { asking = false } = {}): Promise<void> {
  if (keyChange.asking) return;
  Object.assign(keyChange, { asking, error: undefined });
  announceChange();
  try {
    if (await change()) void checkReadiness();
  } catch (thrown) {
    keyChange.error = toJevtabError(thrown).toJSON().error;
  }
  Object.assign(keyChange, { asking: false, ended: keyChange.ended + 1 });
  announceChange();
}
