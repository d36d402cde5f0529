import { policyCalls } from "../../../../packages/core/src/protocol/links/worker/policy.ts";
import type { Serve } from "../../../../packages/core/src/protocol/rpc/peer.ts";
import { onTaskEnded, whileTask } from "../tabs/tasks.ts";
import { endTaskGrants } from "./grants.ts";
import { withdrawPrompts } from "./prompts.ts";
import { loaded } from "./state.ts";
import { whileOn } from "./switch.ts";

/**
 * Refuses the host's calls while OFF, apart from those about the switch itself. OFF, or the Stop of their task, aborts
 * those in flight.
 */
export function governed(serve: Serve): Serve {
  return async (method, params, incoming) => {
    await loaded;
    if (Object.hasOwn(policyCalls, method)) return serve(method, params, incoming);
    const on = whileOn();
    if (on.aborted) throw method === "act" ? on.reason.with({ execution_state: "not_started" }) : on.reason;
    const { task } = (params ?? {}) as { task?: unknown };
    const signal = AbortSignal.any([incoming.signal, on, ...(typeof task === "string" ? [whileTask(task)] : [])]);
    return serve(method, params, { ...incoming, signal });
  };
}

onTaskEnded((task) => {
  withdrawPrompts((prompt) => prompt.task === task);
  void endTaskGrants(task);
});
