import browser from "webextension-polyfill";
import { onPolicyChange } from "./policy/state.ts";
import { whileOn } from "./policy/switch.ts";

const ALARM = "wake";
/** A browser honours the short period for an unpacked extension, and rounds it up to 30 s for one from a store. */
const PERIOD_S = { on: 3, off: 30 };

/** A killed worker stays dead until an event wakes it. This listens for the usual ones, and sets an alarm besides. */
export function onWake(listener: () => void): void {
  const { runtime, alarms, tabs, windows } = browser;
  for (const event of [runtime.onStartup, alarms.onAlarm, tabs.onActivated, windows.onFocusChanged])
    event.addListener(listener);

  let period: number | undefined;
  function setAlarm(): void {
    const wanted = whileOn().aborted ? PERIOD_S.off : PERIOD_S.on;
    if (wanted !== period) void alarms.create(ALARM, { periodInMinutes: wanted / 60 });
    period = wanted;
  }
  onPolicyChange(setAlarm);
  setAlarm();
}
