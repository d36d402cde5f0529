import type { ErrorCode } from "../../../packages/core/src/protocol/error-codes.ts";

export interface ErrorWords {
  /** The cause and the fix. A code that is absent shows the error's own. */
  byCode: Partial<Record<ErrorCode, [cause: string, fix: string]>>;
  /** Heads an error that has no words of its own, in a language other than the error's. */
  unknown?: string;
}

/** Only the errors whose own words are addressed to an agent. */
export const errors: ErrorWords = {
  byCode: {
    off: ["Jevtab is OFF, so it reads no page.", "Switch it ON in the toolbar."],
    site_not_allowed: ["This site is not allowed.", "Allow it in Jevtab's popup."],
    no_tab: ["There is no web page to look at.", "Open one in this window."],
    page_changed: ["The page changed while it was being read.", "Try again."],
    dialog_open: ["The page is showing a dialog.", "Answer it first."],
    bad_url: ["That is not a site.", "Enter one such as `https://example.com`."],
  },
};
