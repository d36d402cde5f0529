import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { removeKey } from "../../native-host/src/credentials/key.ts";
import { addressFolder } from "../../native-host/src/link/address.ts";
import { listSecrets, removeSecret } from "../../native-host/src/secrets/store.ts";
import { toJevtabError } from "../../packages/core/src/protocol/errors.ts";
import { removeIfEmpty } from "./apply/disk.ts";
import { type Change, isLeftUndone, reconcile } from "./apply/reconcile.ts";
import { readInstallRecord } from "./apply/record.ts";
import { stopHosts } from "./connection.ts";
import { refuseSudo } from "./detect.ts";
import { Dialog, type DialogFlags } from "./dialog/dialog.ts";
import { thisMachine } from "./plan/machine.ts";

export interface UninstallFlags extends DialogFlags {
  removeKey?: boolean;
  removeData?: boolean;
}

export interface UninstallResult {
  status: "ok" | "incomplete";
  command: "uninstall";
  dry_run: boolean;
  changes: Change[];
  remove_key: boolean;
  /** The folders of the user's own data that go too. */
  remove_data: string[];
  messages: string[];
}

/** They go by name, because `JEVTAB_HOME` may be a folder that holds other things too. */
const DATA = ["recipes", "receipts", "ledger"];

async function emptyKeychain(dialog: Dialog): Promise<boolean> {
  try {
    await removeKey();
    for (const { name } of await listSecrets()) await removeSecret(name);
    return true;
  } catch (thrown) {
    dialog.say("warn", dialog.words.keychainFailed(toJevtabError(thrown).message));
    return false;
  }
}

/** Removes what setup added, and the key and the user's data only if told to. */
export async function uninstall(flags: UninstallFlags): Promise<UninstallResult> {
  const dialog = new Dialog(flags, "uninstallTitle");
  const { words, messages } = dialog;
  const machine = thisMachine();
  refuseSudo(machine);
  const earlier = await readInstallRecord(machine);
  const inState = (name: string): string => join(machine.state, name);
  const data = DATA.map(inState).filter(existsSync);
  const remove_key = flags.removeKey ?? (await dialog.confirm(words.askRemoveKey, false));
  const withData = flags.removeData ?? (data.length > 0 && (await dialog.confirm(words.askRemoveData, false)));
  const remove_data = withData ? data : [];

  const planned = reconcile(machine, earlier).changes;
  const about = { command: "uninstall", dry_run: Boolean(flags.dryRun), remove_key, remove_data } as const;
  if (!earlier) dialog.say("info", words.notInstalled);
  dialog.showPlan(planned, [...remove_data, ...(remove_key ? [words.keyToRemove] : [])]);
  if (flags.dryRun) return dialog.end({ status: "ok", ...about, changes: planned, messages });

  if (earlier || remove_key || withData) await dialog.agree(words.askApply);
  // The keychain comes first: its library may be among the files that go next.
  const keychainDone = !remove_key || (await emptyKeychain(dialog));
  const { changes, commit } = reconcile(machine, earlier);
  await commit();
  if (earlier) await stopHosts();
  // These two files only describe what is in the keychain.
  const spent = ["key-changed.json", ...(remove_key && keychainDone ? ["secrets.json"] : [])];
  for (const path of [...remove_data, ...spent.map(inState)]) rmSync(path, { recursive: true, force: true });
  removeIfEmpty([addressFolder(), machine.state, ...(earlier?.folders ?? [])]);

  if (!remove_key) dialog.say("info", words.keyStays);
  if (data.length > remove_data.length) dialog.say("info", words.dataStays(machine.state));
  if (earlier) dialog.say("info", words.removeExtension);
  const complete = keychainDone && !changes.some(isLeftUndone);
  return dialog.end({ status: complete ? "ok" : "incomplete", ...about, changes, messages });
}
