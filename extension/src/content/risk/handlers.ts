import type { riskPageCalls } from "../../links/page/risk.ts";
import type { PageHandlers } from "../context.ts";

export const riskHandlers: PageHandlers<typeof riskPageCalls> = {
  alive: () => true,
};
