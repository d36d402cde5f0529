import type { Settings } from "../../../packages/core/src/protocol/settings.ts";
import { en, type Words } from "./en.ts";
import { ko } from "./ko.ts";

export type Language = Exclude<Settings["language"], "auto">;

export const WORDS: Record<Language, Words> = { en, ko };

export function languageOf(setting: Settings["language"]): Language {
  if (setting !== "auto") return setting;
  return /^ko\b/i.test(navigator.language) ? "ko" : "en";
}
