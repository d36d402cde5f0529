import { EXTENSION_ID, HOST_NAME } from "../../../packages/core/src/protocol/identity.ts";
import type { Browser } from "./browsers.ts";
import type { FileItem } from "./items.ts";
import { launcherText } from "./launcher.ts";
import { type Machine, pathOn } from "./machine.ts";

/** V8 would let garbage pile up to many times what the host needs. None of these caps the heap. */
const HOST_NODE_FLAGS = ["--max-semi-space-size=4", "--initial-old-space-size=16", "--heap-growing-percent=40"];

export const JEVTAB = "Jevtab";

export function hostLauncher(machine: Machine, path: string, script: string, state?: string): FileItem {
  const text = launcherText(machine, { script, nodeFlags: HOST_NODE_FLAGS, state });
  return { kind: "file", owner: JEVTAB, path, text, executable: true };
}

/** What makes a browser start `launcher` for our extension, and for no other. */
export function hostRegistration(machine: Machine, { name: owner, hosts }: Browser, launcher: string): FileItem[] {
  const manifest = {
    name: HOST_NAME,
    description: "Jevtab's native host",
    path: launcher,
    type: "stdio",
    allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
  };
  const manifestIn = (folder: string): FileItem => ({
    kind: "file",
    owner,
    path: pathOn(machine, folder, `${HOST_NAME}.json`),
    text: `${JSON.stringify(manifest, null, 2)}\n`,
  });
  if (machine.system !== "windows") return hosts.map(manifestIn);
  const file = { ...manifestIn(pathOn(machine, launcher, "..")), owner: JEVTAB };
  return [
    file,
    ...hosts.map((key): FileItem => ({ kind: "file", owner, path: `${key}\\${HOST_NAME}`, text: file.path })),
  ];
}
