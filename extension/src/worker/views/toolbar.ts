import browser from "webextension-polyfill";
import { languageOf, WORDS } from "../../locales/index.ts";
import { pendingPrompts } from "../policy/prompts.ts";
import { policyState } from "../policy/report.ts";
import { onPolicyChange } from "../policy/state.ts";
import { serially } from "./serially.ts";

const LOOKS = {
  off: { icon: "off", badge: "", color: "#6b7280" },
  on: { icon: "on", badge: "ON", color: "#0b7a55" },
  failed: { icon: "on", badge: "!", color: "#b92a22" },
  waiting: { icon: "on", badge: "?", color: "#f2c05c" },
};

let painted = "";

function lookNow(): keyof typeof LOOKS {
  const { enabled, activation } = policyState();
  if (!enabled) return "off";
  if (pendingPrompts().length > 0) return "waiting";
  return activation.state === "failed" ? "failed" : "on";
}

async function paint(): Promise<void> {
  const look = lookNow();
  const title = WORDS[languageOf(policyState().settings.language)].toolbar[look];
  if (title === painted) return;
  painted = title;
  const { icon, badge, color } = LOOKS[look];
  await Promise.all([
    browser.action.setTitle({ title }),
    browser.action.setBadgeText({ text: badge }),
    browser.action.setBadgeBackgroundColor({ color }),
    browser.action.setIcon({ path: { 16: `icons/${icon}-16.png`, 32: `icons/${icon}-32.png` } }),
  ]);
}

/** Keeps the toolbar's icon, badge and tooltip true. */
export function keepToolbar(): void {
  onPolicyChange(serially(paint));
}
