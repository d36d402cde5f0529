import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium } from "playwright";
import { QUIET_FLAGS } from "../../native-host/src/launch/browser-process.ts";
import { findBrowser } from "../../native-host/src/launch/find-browser.ts";
import { knownBrowsers } from "../../scripts/install/plan/browsers.ts";
import { thisMachine } from "../../scripts/install/plan/machine.ts";
import { EXTENSION_URL, until } from "./browser.ts";
import { cli } from "./clients.ts";
import { scratch } from "./isolate.ts";

export const CHROMIUM_HAS_RUN = { ".config/chromium/Local State": "{}" };

/** A new home folder that holds `files`. Its name has all that breaks careless quoting. */
export function newHome(files = {}, { name = "김 철수's 100% $home", env: more = {} } = {}) {
  const root = join(scratch(), name);
  const path = (...parts) => join(root, ...parts);
  const folders = { APPDATA: path("AppData/Roaming"), LOCALAPPDATA: path("AppData/Local") };
  const env = {
    HOME: root,
    USERPROFILE: root,
    ...folders,
    CODEX_HOME: "",
    CLAUDE_CONFIG_DIR: "",
    LC_ALL: "C.UTF-8",
    ...more,
  };
  const home = {
    root,
    env,
    path,
    read: (file) => readFileSync(path(file), "utf8"),
    write(file, content) {
      mkdirSync(dirname(path(file)), { recursive: true });
      writeFileSync(path(file), content);
    },
    cli: (args, options = {}) => cli(args, { ...options, env: { ...env, ...options.env } }),
    setup: (flags = [], options = {}) => home.cli(["setup", "--yes", ...flags], options),
    uninstall: (flags = []) => home.cli(["uninstall", "--yes", ...flags]),
    /** Doctor's checks, by name. */
    async doctor(flags = [], options = {}) {
      const { json } = await home.cli(["doctor", ...flags], options);
      return Object.fromEntries(json.checks.map((check) => [check.name, check]));
    },
    /** Every file, link and folder, with its mode and content, and with `times` when each file was written. */
    snapshot: ({ times = false } = {}) => Object.fromEntries(entriesIn(root, "", times)),
    /** Chromium's own user-data folder in this home. */
    chromiumFolder: knownBrowsers({ ...thisMachine(), home: root, env }).find(({ id }) => id === "chromium").folder,
  };
  mkdirSync(root, { recursive: true });
  for (const [file, content] of Object.entries(files)) home.write(file, content);
  return home;
}

function entriesIn(root, folder, times) {
  return readdirSync(join(root, folder)).flatMap((name) => {
    const [file, path] = [join(folder, name), join(root, folder, name)];
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return [[file, `-> ${readlinkSync(path)}`]];
    if (stats.isDirectory()) return [[file, "folder"], ...entriesIn(root, file, times)];
    if (stats.isSocket()) return [[file, "socket"]];
    const hash = createHash("sha1").update(readFileSync(path)).digest("hex");
    return [[file, `${stats.mode.toString(8)} ${hash} ${times ? stats.mtimeMs : ""}`]];
  });
}

/**
 * A person's everyday Chromium in that home: nothing is prepared for it, and it knows the host only from setup.
 * `extension: false` leaves the installed extension unloaded. It serves the helpers of views.ts.
 */
export async function everydayBrowser(home, { extension = true, folder = home.chromiumFolder, env = {} } = {}) {
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: findBrowser(),
    ignoreDefaultArgs: ["--disable-extensions"],
    args: [...QUIET_FLAGS, ...(extension ? [`--load-extension=${home.path(".jevtab/app/extension")}`] : [])],
    env: { ...process.env, ...home.env, ...env },
  });
  return {
    context,
    worker: () => until(() => context.serviceWorkers().findLast((worker) => worker.url().startsWith(EXTENSION_URL))),
    close: () => context.close(),
  };
}
