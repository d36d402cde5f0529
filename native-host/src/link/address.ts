import { lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { statePath } from "../store/home.ts";

/** Where a running host listens. Each host writes one such file to the state folder's `run`, and removes it at exit. */
export interface Address {
  profile_id: string;
  browser: string;
  version: string;
  pid: number;
  /** See `reserved` in the launch order. */
  reserved: boolean;
  socket: string;
  secret: string;
  file: string;
}

export function addressFolder(): string {
  return statePath("run");
}

/** Both ends check this before they trust a folder. Windows has no such modes: there the secret guards the pipe. */
export function assertPrivate(folder: string): void {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats || !process.getuid) return;
  if (stats.isDirectory() && stats.uid === process.getuid() && (stats.mode & 0o077) === 0) return;
  throw new JevtabError("unsafe_folder", `${folder} is open to other users, or is not a folder of yours.`);
}

/** The addresses on file. A host that was killed leaves its own behind. */
export function readAddresses(): Address[] {
  const folder = addressFolder();
  if (!lstatSync(folder, { throwIfNoEntry: false })) return [];
  assertPrivate(folder);
  const addresses = readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readAddress(join(folder, name)));
  for (const { socket } of addresses) if (process.getuid) assertPrivate(dirname(socket));
  return addresses;
}

function readAddress(file: string): Address[] {
  try {
    const address = JSON.parse(readFileSync(file, "utf8"));
    return typeof address.socket === "string" ? [{ ...address, file }] : [];
  } catch {
    // Its host is exiting, or has not finished writing it.
    return [];
  }
}

export function removeAddress({ file, socket }: Address): void {
  try {
    rmSync(file, { force: true });
    if (process.getuid) rmSync(socket, { force: true });
  } catch {
    // In a folder that cannot be written, the leftovers do no harm.
  }
}
