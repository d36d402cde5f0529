import type { ActResult } from "../../../packages/core/src/protocol/action.ts";
import { toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { withExecutionState } from "../../../packages/core/src/protocol/execution.ts";
import type { Order } from "../../../packages/core/src/protocol/links/worker/act.ts";
import type { ObserveOptions } from "../../../packages/core/src/protocol/links/worker/observe.ts";
import type { Arguments } from "../../../packages/core/src/protocol/methods/index.ts";
import { type HostContext, placeOf } from "../host/context.ts";
import { atMostOnce } from "../receipts/once.ts";
import { secretNamed } from "../secrets/store.ts";
import { readUploads } from "./uploads.ts";

export interface ActOptions {
  /** How to make the table that the answer carries, or `false` for none. */
  observe?: ObserveOptions | false;
  /** Adds an approval prompt. Nothing removes one. */
  flagged?: Order["flagged"];
}

async function send(input: Arguments<"act">, context: HostContext, options: ActOptions): Promise<ActResult> {
  const { observe = {}, flagged } = options;
  const uploads = input.files && (await readUploads(input.files));
  const secret = input.secret === undefined ? undefined : await secretNamed(input.secret);
  const typed = secret && { text: secret.value, secret_site: secret.origin };
  const order = { ...input, ...placeOf(input, context), ...typed, uploads, observe, flagged };
  context.signal.throwIfAborted();
  return context.worker("act", order).catch((thrown) => Promise.reject(withExecutionState(thrown, context.signal)));
}

function notStarted(thrown: unknown): never {
  throw toJevtabError(thrown).with({ execution_state: "not_started" });
}

/** Does one action. It is never retried, and every error carries `execution_state` in its details. */
export async function performAction(
  input: Arguments<"act">,
  context: HostContext,
  options: ActOptions = {},
): Promise<ActResult> {
  const act = (): Promise<ActResult> => send(input, context, options).catch(notStarted);
  const { request_id } = input;
  if (request_id === undefined) return act();
  const place = placeOf(input, context);
  const result = await atMostOnce({ ...input, ...place, request_id }, act, context.signal).catch(notStarted);
  if (!result.repeated || options.observe === false) return result;
  return context.worker("observe", { ...options.observe, ...place, tab: result.tab }).then(
    (observation) => ({ ...result, observation }),
    (thrown) => ({ ...result, unobserved: toJevtabError(thrown).message }),
  );
}
