import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXTENSION_ID, HOST_NAME } from "../../../packages/core/src/protocol/identity.ts";

/** Registers the host with one profile folder, so that a launched browser needs no `setup`. */
export async function prepareProfile(profile: string, hostScript: string): Promise<void> {
  const folder = join(profile, "NativeMessagingHosts");
  const path = join(folder, "jevtab-host");
  mkdirSync(folder, { recursive: true });
  const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  writeFileSync(path, `#!/bin/sh\nexec ${quote(process.execPath)} ${quote(hostScript)}\n`, { mode: 0o700 });
  const manifest = {
    name: HOST_NAME,
    description: "Jevtab",
    path,
    type: "stdio",
    allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
  };
  writeFileSync(join(folder, `${HOST_NAME}.json`), JSON.stringify(manifest));
}
