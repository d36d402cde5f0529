import type { tablePageCalls } from "../../links/page/table.ts";
import type { PageHandlers } from "../context.ts";

export const tableHandlers: PageHandlers<typeof tablePageCalls> = {};
