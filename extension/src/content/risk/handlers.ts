import type { riskPageCalls } from "../../links/page/risk.ts";
import type { PageHandlers } from "../context.ts";
import { shownText } from "./shown-text.ts";

export const riskHandlers: PageHandlers<typeof riskPageCalls> = {
  alive: () => true,
  shown_text: shownText,
};
