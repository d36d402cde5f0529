import type { codeMethods } from "../../../packages/core/src/protocol/methods/code.ts";
import type { OwnContext, OwnHandlers } from "../own/context.ts";
import { Inquest } from "./inquest.ts";
import { ask, askFiles } from "./tools/ask.ts";
import { checkDiff } from "./tools/check-diff.ts";
import { findFiles } from "./tools/find-files.ts";
import { locateInFile } from "./tools/locate-in-file.ts";
import { selectTests } from "./tools/select-tests.ts";

function inRepository<I extends { max_calls: number }, O>(tool: (input: I, inquest: Inquest) => Promise<O>) {
  return async (input: I, context: OwnContext): Promise<O> => tool(input, await Inquest.open(input.max_calls, context));
}

export const codeHandlers: OwnHandlers<typeof codeMethods> = {
  codeAsk: inRepository(ask),
  codeAskFiles: inRepository(askFiles),
  codeFindFiles: inRepository(findFiles),
  codeLocateInFile: inRepository(locateInFile),
  codeCheckDiff: inRepository(checkDiff),
  codeSelectTests: inRepository(selectTests),
};
