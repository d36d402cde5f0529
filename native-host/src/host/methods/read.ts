import type { readMethods } from "../../../../packages/core/src/protocol/methods/read.ts";
import { isProse, MAX_CHARS } from "../../../../packages/core/src/read/request.ts";
import { type HostHandlers, placeOf } from "../context.ts";

export const readHandlers: HostHandlers<typeof readMethods> = {
  async read(given, context) {
    // A file takes everything, apart from a query's passages, which are wanted because they are few.
    const whole = given.out !== undefined && (given.query === undefined || !isProse(given.format));
    const input = { ...given, max_chars: given.max_chars ?? (whole ? MAX_CHARS : undefined) };
    if (input.collect) return (await import("../../read/collect.ts")).collectList(input, context);
    const { format, query, ref, scope, max_chars, cursor } = input;
    const request = { format, query, ref, scope, max_chars, cursor };
    return { status: "ok", ...(await context.worker("read", { ...request, ...placeOf(input, context) })) };
  },

  ask: async (input, context) => (await import("../../read/ask.ts")).askPages(input, context),
};
