import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { actCalls } from "../../../../packages/core/src/protocol/links/worker/act.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";

function unbuilt(): never {
  throw new JevtabError("internal", "Acting is not built yet.");
}

export const actHandlers: Handlers<typeof actCalls> = { act: unbuilt, find_text: unbuilt, screenshot: unbuilt };
