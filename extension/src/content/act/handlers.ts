import type { actPageCalls } from "../../links/page/act.ts";
import type { PageHandlers } from "../context.ts";

export const actHandlers: PageHandlers<typeof actPageCalls> = {};
