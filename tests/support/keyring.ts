import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./browser.ts";
import { scratch } from "./isolate.ts";

/**
 * A real, unlocked gnome-keyring on a session bus of its own. Pass `env` to whatever should reach it. The bus listens
 * at `$XDG_RUNTIME_DIR/bus`, as on a desktop.
 */
export async function startKeyring() {
  const folder = scratch();
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(folder, "bus")}`, XDG_RUNTIME_DIR: folder };
  // With no service folders, the bus cannot start a second, locked keyring or any desktop service by itself.
  writeFileSync(
    join(folder, "bus.conf"),
    `<busconfig><type>session</type><listen>${env.DBUS_SESSION_BUS_ADDRESS}</listen><policy context="default">
     <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`,
  );
  const options = { env: { ...process.env, ...env, HOME: folder } };
  const bus = spawn(
    "dbus-daemon",
    ["--nofork", "--print-address", `--config-file=${join(folder, "bus.conf")}`],
    options,
  );
  await once(bus.stdout, "data");
  const keyring = spawn("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], options);
  keyring.stdin.end("throw-away");
  const readAlias = ["/org/freedesktop/secrets", "org.freedesktop.Secret.Service.ReadAlias", "string:default"];
  const ask = () =>
    execFileSync("dbus-send", ["--session", "--print-reply", "--dest=org.freedesktop.secrets", ...readAlias], {
      ...options,
      stdio: "pipe",
    });
  await until(() => String(ask()).includes("/collection/"));
  return {
    env,
    close() {
      keyring.kill();
      bus.kill();
    },
  };
}
