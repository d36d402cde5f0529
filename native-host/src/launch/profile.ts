import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Draft } from "../../../scripts/install/apply/draft.ts";
import { isRegistryKey } from "../../../scripts/install/apply/registry.ts";
import { knownBrowsers, LAUNCHABLE, otherBrowser } from "../../../scripts/install/plan/browsers.ts";
import { hostLauncher, hostRegistration } from "../../../scripts/install/plan/host.ts";
import { type FileItem, mergeShared } from "../../../scripts/install/plan/items.ts";
import { layoutOf, type Machine, pathOn, thisMachine } from "../../../scripts/install/plan/machine.ts";

/** What lets a launched browser start `hostScript`. Windows knows no hosts of one profile, only those of the user. */
export function launchItems(machine: Machine, profile: string, hostScript: string): FileItem[] {
  const onWindows = machine.system === "windows";
  const launcher = onWindows
    ? pathOn(machine, layoutOf(machine).launch, "jevtab-host.cmd")
    : pathOn(machine, profile, "NativeMessagingHosts/jevtab-host");
  const browsers = onWindows
    ? knownBrowsers(machine).filter(({ id }) => LAUNCHABLE.some((program) => program.id === id))
    : [otherBrowser(machine, profile)];
  return mergeShared([
    hostLauncher(machine, launcher, hostScript),
    ...browsers.flatMap((browser) => hostRegistration(machine, browser, launcher)),
  ]);
}

/** Whether a manifest or registry key leads to a host that `jevtab setup` installed, in any state folder. */
function isFromSetup(machine: Machine, path: string, text: string): boolean {
  const target = isRegistryKey(path) ? text : JSON.parse(/"path": (".*")/.exec(text)?.[1] ?? '""');
  const { host } = layoutOf({ ...machine, state: join(target, "../..") });
  return existsSync(host) && dirname(host) === dirname(target);
}

/** Registers the host for one profile, so that a launched browser needs no `setup`. A setup's registration stays. */
export async function prepareProfile(profile: string, hostScript: string): Promise<void> {
  const [machine, draft] = [thisMachine(), new Draft()];
  for (const { path, text, executable } of launchItems(machine, profile, hostScript)) {
    if (isFromSetup(machine, path, draft.read(path)?.toString() ?? "")) continue;
    draft.write(path, Buffer.from(text), executable ? 0o755 : undefined);
  }
  await draft.commit();
}
