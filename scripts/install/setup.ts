import { VERSION } from "../../packages/core/src/protocol/version.ts";
import { type Change, isLeftUndone, reconcile } from "./apply/reconcile.ts";
import { readInstallRecord } from "./apply/record.ts";
import { syncAsideInstructions } from "./aside.ts";
import { type ChoiceFlags, choose } from "./choose.ts";
import { detect, type Found, isRunning, refuseSudo } from "./detect.ts";
import { Dialog, type DialogFlags } from "./dialog/dialog.ts";
import { type KeyFlags, type KeyOutcome, offeredKey, settleKey } from "./key-step.ts";
import { connectExtension } from "./last-step.ts";
import { type Agent, isAside } from "./plan/agents.ts";
import { layoutOf, type Machine, thisMachine } from "./plan/machine.ts";
import type { Choices } from "./plan/plan.ts";
import { probeLaunchers } from "./probe.ts";
import { registrationFault } from "./registrations.ts";

export interface SetupFlags extends DialogFlags, ChoiceFlags, KeyFlags {
  /** Seconds, or false for `--no-wait`. */
  wait?: number | false;
}

export interface SetupResult {
  status: "ok" | "incomplete";
  command: "setup";
  dry_run: boolean;
  version: string;
  /** The folder to load in the browser. */
  extension: string;
  changes: Change[];
  key?: KeyOutcome;
  connected?: boolean;
  messages: string[];
}

const WAIT_ON_TERMINAL_S = 600;

function warnOfGaps(machine: Machine, found: Found, { browsers, agents }: Choices, dialog: Dialog): void {
  const { words } = dialog;
  for (const { name } of found.confined) dialog.say("warn", words.confined(name));
  if (browsers.length === 0) dialog.say("warn", words.noBrowser);
  if (agents.length === 0) dialog.say("info", words.noAgent(`${layoutOf(machine).cli} mcp`));
}

/** Aside writes its settings from memory, which would drop an entry that was added while it runs. */
async function haveAsideQuit(found: Found, edited: Agent[], dialog: Dialog): Promise<void> {
  const isUp = (): boolean => found.browsers.some((browser) => browser.id === "aside" && isRunning(browser));
  if (!edited.some(isAside) || !isUp()) return;
  await dialog.agree(dialog.words.askQuitAside);
  if (isUp()) dialog.say("warn", dialog.words.asideRunning);
}

function tellOfAgents(edited: Agent[], dialog: Dialog): void {
  const names = edited.filter((agent) => !isAside(agent)).map(({ name }) => name);
  if (names.length > 0) dialog.say("info", dialog.words.restartAgents(names.join(", ")));
  if (edited.some(isAside)) dialog.say("info", dialog.words.refreshAside);
}

/** Detects, shows the plan, confirms, applies and verifies. */
export async function setup(flags: SetupFlags): Promise<SetupResult> {
  const dialog = new Dialog(flags, "setupTitle");
  const { words, messages } = dialog;
  const machine = thisMachine();
  refuseSudo(machine);
  const [found, earlier] = [detect(machine), await readInstallRecord(machine)];
  const offer = flags.dryRun ? undefined : await offeredKey(flags);
  const choices = await choose(machine, found, earlier, flags, dialog);
  warnOfGaps(machine, found, choices, dialog);

  const planned = reconcile(machine, earlier, choices).changes;
  const due = planned.filter(({ action }) => action !== "unchanged" && action !== "untouched");
  const { extension, cli } = layoutOf(machine);
  const about = { command: "setup", dry_run: Boolean(flags.dryRun), version: VERSION, extension } as const;
  dialog.showPlan(planned);
  if (flags.dryRun) return dialog.end({ status: "ok", ...about, changes: planned, messages });

  const edited = choices.agents.filter(({ config }) => due.some(({ path }) => path === config));
  if (due.length > 0) await dialog.agree(words.askApply);
  await haveAsideQuit(found, edited, dialog);
  // The files are read again, because a running agent may have written its own while the user read the plan.
  const { changes, commit } = reconcile(machine, earlier, choices);
  await commit(() => probeLaunchers(machine));
  dialog.say("success", due.length > 0 ? words.installed(VERSION) : words.upToDate);
  if (!earlier) dialog.say("info", words.command(cli));

  const key = await settleKey(offer, flags, dialog);
  tellOfAgents(edited, dialog);
  await syncAsideInstructions(choices.agents);
  const seconds = flags.wait ?? (dialog.shows && choices.browsers.length > 0 ? WAIT_ON_TERMINAL_S : 0);
  const updated = changes.some(({ kind, action }) => kind === "copy" && action === "update");
  const connected = await connectExtension(machine, dialog, { seconds: Number(seconds), updated });
  const lost = edited.filter((agent) => registrationFault(machine, agent));
  for (const { name } of lost) dialog.say("warn", words.entryLost(name));

  const complete = !changes.some(isLeftUndone) && key.status !== "failed" && lost.length === 0;
  return dialog.end({ status: complete ? "ok" : "incomplete", ...about, changes, key, connected, messages });
}
