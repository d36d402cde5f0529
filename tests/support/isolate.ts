import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// No test may see the developer's key, keyring, state or proxy, or reach Jev's real endpoint. Importing this gives the
// process a throw-away home folder, and an endpoint on loopback where nothing listens.

/** The environment as it was, for the package managers that fetch test pages. */
export const machineEnv = { ...process.env };

const root = mkdtempSync(join(tmpdir(), "jt-"));
for (const name of Object.keys(process.env)) {
  if (/^(TYPESAFE_|XDG_|JEVTAB_(?!BROWSER))|^(https?|all|no)_proxy$/i.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  HOME: root,
  USERPROFILE: root,
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
  TYPESAFE_BASE_URL: "http://127.0.0.1:1",
});

export function removeScratch() {
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
process.on("exit", removeScratch);

/** A new empty folder, removed when the test file ends. */
export function scratch() {
  return mkdtempSync(join(root, "s"));
}
