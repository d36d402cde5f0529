import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./project.mjs";

function installed(program) {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program)));
}

const onLinux = (debian, program, why) => ({
  debian,
  why,
  present: () => process.platform !== "linux" || installed(program),
});

export const BROWSER = {
  debian: "chromium",
  why: "the browser that runs the extension",
  // Elsewhere than on Linux, `jevtab launch` looks in the usual places and names what is missing.
  present: () =>
    process.platform !== "linux" ||
    Boolean(process.env.JEVTAB_BROWSER) ||
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"].some(installed),
};

export const TEST_TOOLS = [
  onLinux("xvfb", "Xvfb", "a display, for the tests in a headed browser"),
  onLinux("xdotool", "xdotool", "real keystrokes, for the tests of background tabs"),
  onLinux("dbus", "dbus-run-session", "a session bus, for the test keyring"),
  onLinux("gnome-keyring", "gnome-keyring-daemon", "a real keyring for the tests"),
  onLinux("zenity", "zenity", "a real masked prompt, for the tests of the popup's key button"),
  onLinux("procps", "ps", "a process's memory, for the soak"),
  onLinux("git", "git", "repositories, for the tests of the code tools"),
];

/** Installs the system packages that are missing, on Debian. Elsewhere it names them and stops. */
export function ensureSystem(needs) {
  const missing = needs.filter(({ present }) => !present());
  if (missing.length === 0) return;
  const list = missing.map(({ debian, why }) => `  ${debian}: ${why}`).join("\n");
  if (!existsSync("/etc/debian_version")) {
    console.error(`Install these with your system's package manager, then run this again:\n${list}`);
    process.exit(1);
  }
  const root = process.getuid() === 0;
  console.error(`Installing with apt-get${root ? "" : ", through sudo"}:\n${list}`);
  const aptGet = (...args) => run(root ? "env" : "sudo", ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
  aptGet("update");
  aptGet("install", "-y", ...missing.map(({ debian }) => debian));
}
