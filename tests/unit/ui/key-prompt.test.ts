import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { askForKey } from "../../../native-host/src/key-prompt/ask.ts";
import { findPromptProgram } from "../../../native-host/src/key-prompt/programs.ts";
import { scratch } from "../../support/isolate.ts";

const onLinux = test.runIf(process.platform === "linux");

function folderWith(programs) {
  const folder = scratch();
  for (const [name, script] of Object.entries(programs)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  }
  return folder;
}

function askThrough(script) {
  vi.stubEnv("PATH", folderWith({ zenity: script }));
  vi.stubEnv("DISPLAY", "unused");
  return askForKey("en");
}

afterEach(() => vi.unstubAllEnvs());

onLinux("the desktop's own program is preferred, and none serves without a display", () => {
  const PATH = folderWith({ zenity: "", kdialog: "" });
  const chosen = (env) => basename(findPromptProgram("linux", { PATH, ...env })?.file ?? "none");
  expect(chosen({ DISPLAY: "unused" })).toBe("zenity");
  expect(chosen({ WAYLAND_DISPLAY: "unused", XDG_CURRENT_DESKTOP: "KDE" })).toBe("kdialog");
  expect(chosen({})).toBe("none");
});

test("PowerShell gets a masked field, and the message as a literal", () => {
  const SystemRoot = folderWith({ "System32/WindowsPowerShell/v1.0/powershell.exe": "" });
  const encoded = findPromptProgram("win32", { SystemRoot }).args("it's 키").at(-1);
  expect(Buffer.from(encoded, "base64").toString("utf16le")).toMatch(
    /Text = 'it''s 키'.*UseSystemPasswordChar = \$true/s,
  );
});

onLinux("a cancelled or empty prompt gives no key", async () => {
  expect(await askThrough("echo ' typed '")).toBe("typed");
  expect(await askThrough("echo half; exit 1")).toBeUndefined();
  expect(await askThrough("echo")).toBeUndefined();
});

onLinux("a prompt that fails names the command to use, and quotes nothing that it printed", async () => {
  const error = await askThrough("echo canary; echo canary >&2; exit 9").catch((thrown) => thrown.toJSON());
  expect(error.error).toMatchObject({
    message: "zenity could not show its prompt.",
    fix: expect.stringContaining("jevtab key set"),
  });
  expect(JSON.stringify(error)).not.toContain("canary");
});
