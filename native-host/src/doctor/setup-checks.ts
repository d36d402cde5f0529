import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../../packages/core/src/protocol/errors.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { readContent } from "../../../scripts/install/apply/disk.ts";
import type { InstallRecord } from "../../../scripts/install/apply/record.ts";
import { detect } from "../../../scripts/install/detect.ts";
import { hostRegistration } from "../../../scripts/install/plan/host.ts";
import { layoutOf, type Machine } from "../../../scripts/install/plan/machine.ts";
import { probeLaunchers } from "../../../scripts/install/probe.ts";
import { registrationFault } from "../../../scripts/install/registrations.ts";
import { type Finding, failed, passed, RUN_SETUP, skipped } from "./check.ts";

// What setup put on the disk.

export function namesOf(targets: { name: string }[]): string {
  return targets.map(({ name }) => name).join(", ");
}

export async function launcher(machine: Machine): Promise<Finding> {
  const { host, extension } = layoutOf(machine);
  let version: string;
  try {
    version = await probeLaunchers(machine);
  } catch (thrown) {
    return failed("launcher_broken", messageOf(thrown), RUN_SETUP);
  }
  if (!existsSync(join(extension, "manifest.json")))
    return failed("launcher_broken", `The extension is missing from ${extension}.`, RUN_SETUP);
  if (version === VERSION) return passed(`${host} starts`);
  const detail = `The installed copy is ${version}, and this command is ${VERSION}.`;
  return failed("version_mismatch", detail, "Run `jevtab setup` with the newer one, then reload the extension.");
}

export function confinement(browsers: { name: string }[]): Finding {
  const detail = `The sandbox of ${namesOf(browsers)} cannot start the host.`;
  return failed("confined_browser", detail, "Install the browser from a .deb or .rpm, then run `jevtab setup`.");
}

export function manifest(machine: Machine, { browsers }: InstallRecord): Finding {
  const { confined } = detect(machine);
  if (browsers.length === 0 && confined.length > 0) return confinement(confined);
  if (browsers.length === 0)
    return failed(
      "no_manifest",
      "No browser has the host's manifest.",
      "Start your browser once, then run `jevtab setup`, with --browser-dir for a fork.",
    );
  const wrong = browsers
    .flatMap((browser) => hostRegistration(machine, browser, layoutOf(machine).host))
    .filter(({ path, text }) => readContent(path)?.bytes.toString() !== text);
  if (wrong.length > 0)
    return failed("no_manifest", `Missing or changed: ${wrong.map(({ path }) => path).join(", ")}`, RUN_SETUP);
  const without = confined.length > 0 ? `; not ${namesOf(confined)}, whose sandbox cannot start the host` : "";
  return passed(`${namesOf(browsers)}${without}`);
}

export function agents(machine: Machine, record: InstallRecord): Finding {
  if (record.agents.length === 0) return skipped("Setup has registered no agent.");
  const faults = record.agents.flatMap((agent) => registrationFault(machine, agent) ?? []);
  if (faults.length === 0) return passed(namesOf(record.agents));
  const fixes = new Set(faults.map(({ fix }) => fix));
  return failed("agent_entry", faults.map(({ detail }) => detail).join(" "), [...fixes].join(" "));
}
