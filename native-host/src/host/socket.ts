import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { type Envelope, envelope } from "../../../packages/core/src/protocol/links/client.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import type { Incoming } from "../../../packages/core/src/protocol/rpc/peer.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { type Address, addressFolder, assertPrivate, removeAddress } from "../link/address.ts";
import { socketPeer } from "../link/socket-peer.ts";

/** macOS allows a socket's path 104 bytes. */
const MAX_SOCKET_PATH = 100;

function privateFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  assertPrivate(folder);
  return folder;
}

function socketPath(name: string): string {
  if (!process.getuid) return `\\\\.\\pipe\\jevtab-${randomBytes(16).toString("hex")}`;
  const path = join(addressFolder(), `${name}.sock`);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH) return path;
  return join(privateFolder(`/tmp/jevtab-${process.getuid()}`), `${name}.sock`);
}

function sameSecret(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Opens the private socket, and publishes its address until the process exits. */
export async function listen(
  profile: Pick<Address, "profile_id" | "browser" | "reserved">,
  serve: (method: string, request: Envelope, incoming: Incoming) => unknown,
): Promise<void> {
  const name = randomBytes(4).toString("hex");
  const file = join(privateFolder(addressFolder()), `${name}.json`);
  const secret = randomBytes(24).toString("hex");
  const address = { ...profile, version: VERSION, pid: process.pid, socket: socketPath(name), secret, file };
  const server = createServer((socket) =>
    socketPeer(socket, (method, params, incoming) => {
      const request = parse(envelope, params, "The request", "bad_message");
      if (!sameSecret(request.secret, secret)) throw new JevtabError("bad_message", "The socket's secret is wrong.");
      return serve(method, request, incoming);
    }),
  );
  await once(server.listen(address.socket), "listening");
  process.on("exit", () => removeAddress(address));
  writeFileSync(file, JSON.stringify(address), { mode: 0o600 });
}
