import type { readPageCalls } from "../../links/page/read.ts";
import type { PageHandlers } from "../context.ts";

export const readHandlers: PageHandlers<typeof readPageCalls> = {};
