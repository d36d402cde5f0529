import { sleep } from "../../packages/core/src/time.ts";
import { connectedProfiles, type Profile } from "./connection.ts";
import type { Dialog } from "./dialog/dialog.ts";
import { layoutOf, type Machine } from "./plan/machine.ts";

const POLL_MS = 300;

/** The state folder is hidden, so a file dialog shows it only when its path is pasted. */
const PASTE_PATH = { linux: "Ctrl+L", macos: "Cmd+Shift+G", windows: "Ctrl+L" };

/** Ctrl+C ends only the wait, so that setup can still give its result. */
async function waitForProfile(dialog: Dialog, seconds: number): Promise<Profile | undefined> {
  let deadline = Date.now() + seconds * 1000;
  const stop = (): void => {
    deadline = 0;
  };
  process.once("SIGINT", stop);
  dialog.list(dialog.words.waiting, []);
  let profile: Profile | undefined;
  while (!profile && Date.now() < deadline) {
    await sleep(POLL_MS);
    profile = (await connectedProfiles()).find(({ status }) => status);
  }
  process.off("SIGINT", stop);
  return profile;
}

interface LastStep {
  /** How long to wait for the extension. */
  seconds: number;
  /** Setup has replaced files of the program. Two builds from git may differ and have one version. */
  updated: boolean;
}

/** Tells the user how to load or reload the extension, unless it is connected, and waits for that. */
export async function connectExtension(
  machine: Machine,
  dialog: Dialog,
  { seconds, updated }: LastStep,
): Promise<boolean> {
  const { words } = dialog;
  const profiles = await connectedProfiles();
  if (profiles.some(({ error }) => updated || error?.code === "version_mismatch")) dialog.say("warn", words.reload);
  if (profiles.length === 0) {
    const steps = words.loadSteps(layoutOf(machine).extension, PASTE_PATH[machine.system]);
    dialog.messages.push(...steps);
    dialog.list(
      words.loadTitle,
      steps.map((step, place) => `${place + 1}. ${step}`),
    );
  }
  const profile = profiles.find(({ status }) => status) ?? (seconds > 0 && (await waitForProfile(dialog, seconds)));
  if (profile) dialog.say("success", words.connected(profile.browser));
  else if (seconds > 0) dialog.say("warn", words.notConnected);
  return Boolean(profile);
}
