import { ERRORS } from "../../../packages/core/src/protocol/error-codes.ts";
import type { InstallRecord } from "../../../scripts/install/apply/record.ts";
import type { Profile } from "../../../scripts/install/connection.ts";
import { detect, isRunning } from "../../../scripts/install/detect.ts";
import { layoutOf, type Machine } from "../../../scripts/install/plan/machine.ts";
import { type Finding, failed, failedWith, passed, RUN_SETUP, skipped } from "./check.ts";
import { confinement, namesOf } from "./setup-checks.ts";

// The links that exist only while a browser runs.

function label({ profile_id, browser }: Profile): string {
  return `${profile_id} (${browser})`;
}

export function browser(machine: Machine, { browsers }: InstallRecord, connected: Profile[]): Finding {
  const running = browsers.filter(isRunning);
  if (running.length > 0) return passed(`${namesOf(running)} is running`);
  if (connected[0]) return passed(`${connected[0].browser} is running`);
  const found = detect(machine);
  const [others, confined] = [found.browsers.filter(isRunning), found.confined.filter(isRunning)];
  if (others.length > 0)
    return failed("no_manifest", `${namesOf(others)} is running, but setup has not connected it.`, RUN_SETUP);
  if (browsers.length === 0) return skipped("Setup has connected no browser.");
  if (confined.length > 0) return confinement(confined);
  return failed("browser_not_running", `Not running: ${namesOf(browsers)}.`, "Start the browser.");
}

export function extension(machine: Machine, connected: Profile[]): Finding {
  if (connected.length === 0) {
    const fix = `In chrome://extensions, enable or reload Jevtab. If it is not there, turn on Developer mode, press "Load unpacked" and choose ${layoutOf(machine).extension}`;
    return failed("extension_not_loaded", "The browser is running, but no extension has started the host.", fix);
  }
  const fault = connected.find(({ error }) => error);
  return fault ? failedWith(fault.error) : passed(`connected in ${connected.map(label).join(", ")}`);
}

export function profiles(connected: Profile[], chosen: string | undefined): Finding {
  const names = connected.map(label).join(", ");
  const meant = connected.filter(({ profile_id }) => !chosen || profile_id === chosen);
  if (meant[0] && meant.length === 1) return passed(`calls go to ${label(meant[0])}`);
  const fix = `${ERRORS.ambiguous_profile[1]} Or disable the extension in all profiles but one.`;
  return chosen
    ? failed("no_browser", `No profile has the id ${chosen}. Connected: ${names}.`, fix)
    : failed("ambiguous_profile", `Jevtab is running in several profiles: ${names}.`, fix);
}

/** The host has the browser's environment, so it may lack a key or a network that this process has. */
export function switchState({ enabled, activation, provider }: NonNullable<Profile["status"]>): Finding {
  if (!enabled) return failed("off", "Jevtab is OFF.", "Press Jevtab's toolbar icon, and switch it ON.");
  const { error, state } = activation;
  if (error) return failed(error.code, `ON, but not ready in the browser. ${error.message}`, error.fix);
  return passed(`ON and ${state}, with the ${provider} provider`);
}
