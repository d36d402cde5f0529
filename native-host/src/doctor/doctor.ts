import { type InstallRecord, readInstallRecord } from "../../../scripts/install/apply/record.ts";
import { connectedProfiles, type Profile } from "../../../scripts/install/connection.ts";
import { type Machine, thisMachine } from "../../../scripts/install/plan/machine.ts";
import { type Check, check, type Finding, failedWith, passed, RUN_SETUP, skipped } from "./check.ts";
import * as live from "./live-checks.ts";
import * as own from "./own-checks.ts";
import * as disk from "./setup-checks.ts";

export interface Diagnosis {
  status: "ok" | "error";
  command: "doctor";
  checks: Check[];
  summary: Record<Finding["status"], number>;
}

interface Installed {
  machine: Machine;
  record: InstallRecord;
  connected: Profile[];
  /** The profile id that the user named. */
  chosen: string | undefined;
}

const AFTER_SETUP = ["keychain", "launcher", "manifest", "browser", "extension", "profiles", "switch", "agents"];

function statusOf({ connected, chosen }: Installed): Profile["status"] {
  const meant = connected.filter(({ profile_id }) => !chosen || profile_id === chosen);
  return (meant.find(({ status }) => status?.enabled) ?? meant[0])?.status;
}

/** Runs a check only if the link that it depends on has passed. */
function after(link: Check, name: string, find: () => Finding | Promise<Finding>): Promise<Check> {
  return check(name, link.status === "passed" ? find : () => skipped(`It needs the ${link.name} check to pass.`));
}

async function modelChecks(provider: string | undefined): Promise<[credentials: Check, model: Check]> {
  const found = await check("credentials", own.credentials);
  const unneeded = found.code === "no_key" && provider === "local";
  const credentials = unneeded ? { name: found.name, ...skipped("The local provider needs no key.") } : found;
  return [credentials, await after(credentials, "model", own.model)];
}

async function browserChecks(installed: Installed, credentials: Promise<Check>): Promise<Check[]> {
  const { machine, record, connected, chosen } = installed;
  const [keychain, launcher] = await Promise.all([
    check("keychain", own.keychain),
    check("launcher", () => disk.launcher(machine)),
  ]);
  // With a key from elsewhere, or no need of one, a missing keychain breaks no link.
  const keychainMatters = keychain.status === "passed" || (await credentials).status === "failed";
  const browser = await check("browser", () => live.browser(machine, record, connected));
  const extension = await after(browser, "extension", () => live.extension(machine, connected));
  const status = statusOf(installed);
  return [
    keychainMatters ? keychain : { name: keychain.name, ...skipped(keychain.detail) },
    launcher,
    await check("manifest", () => disk.manifest(machine, record)),
    browser,
    extension,
    await after(extension, "profiles", () => live.profiles(connected, chosen)),
    await after(extension, "switch", () => (status ? live.switchState(status) : skipped("No profile is chosen."))),
    await check("agents", () => disk.agents(machine, record)),
  ];
}

async function findInstall(chosen: string | undefined): Promise<[setup: Finding, installed?: Installed]> {
  const machine = thisMachine();
  try {
    const record = await readInstallRecord(machine);
    if (!record) return [{ ...skipped("No browser is set up."), code: "not_installed", fix: RUN_SETUP }];
    const connected = await connectedProfiles();
    return [passed(`Jevtab ${record.release} in ${machine.state}`), { machine, record, connected, chosen }];
  } catch (thrown) {
    return [failedWith(thrown)];
  }
}

/** Checks every link. Until setup has run, only those count that a `decide` on a supplied table needs. */
export async function doctor(profileId = process.env.JEVTAB_PROFILE_ID || undefined): Promise<Diagnosis> {
  const [setup, installed] = await findInstall(profileId);
  const asked = modelChecks(installed && statusOf(installed)?.provider);
  const credentials = asked.then(([first]) => first);
  const links = installed
    ? await browserChecks(installed, credentials)
    : AFTER_SETUP.map((name) => ({ name, ...skipped("It needs the setup check to pass.") }));
  const checks = [
    await check("runtime", own.runtime),
    await check("install", own.install),
    ...(await asked),
    { name: "setup", ...setup },
    ...links,
  ];
  const count = (wanted: Finding["status"]): number => checks.filter(({ status }) => status === wanted).length;
  const summary = { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
  return { status: summary.failed === 0 ? "ok" : "error", command: "doctor", checks, summary };
}
