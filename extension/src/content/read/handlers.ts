import type { readPageCalls } from "../../links/page/read.ts";
import type { PageHandlers } from "../context.ts";
import { redact, tidy } from "../dom/secrets.ts";
import { capture } from "./capture.ts";

export const readHandlers: PageHandlers<typeof readPageCalls> = {
  capture: (wanted) => ({
    tokens: capture(wanted),
    url: redact(location.href).slice(0, 100_000),
    title: tidy(document.title, 300),
  }),
};
