import { MAX_MESSAGE_SIZE, messageTooLarge } from "../../../packages/core/src/protocol/rpc/limits.ts";
import type { Peer } from "../../../packages/core/src/protocol/rpc/peer.ts";

// Native messaging and the socket share one framing: a 32-bit little-endian length, then that many bytes of JSON.
const HEADER_BYTES = 4;

export function frame(message: object): Buffer {
  const text = JSON.stringify(message);
  const size = Buffer.byteLength(text);
  if (size > MAX_MESSAGE_SIZE) throw messageTooLarge();
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + size);
  bytes.writeUInt32LE(size);
  bytes.write(text, HEADER_BYTES);
  return bytes;
}

/** A listener for a stream's chunks that hands each message to `peer`. One over the limit is refused and skipped. */
export function frameReader(peer: Pick<Peer, "receiveText" | "reject">): (chunk: Buffer) => void {
  let expecting: "header" | "body" | "excess" = "header";
  let missing = HEADER_BYTES;
  let pieces: Buffer[] = [];

  function finishSection(): void {
    const bytes = Buffer.concat(pieces);
    const finished = expecting;
    pieces = [];
    if (finished === "header") {
      missing = bytes.readUInt32LE();
      expecting = missing > MAX_MESSAGE_SIZE ? "excess" : "body";
      if (expecting === "excess") peer.reject(messageTooLarge());
      return;
    }
    expecting = "header";
    missing = HEADER_BYTES;
    if (finished === "body") peer.receiveText(bytes.toString());
  }

  return (chunk) => {
    for (let offset = 0; offset < chunk.length; ) {
      const piece = chunk.subarray(offset, offset + missing);
      if (expecting !== "excess") pieces.push(piece);
      offset += piece.length;
      missing -= piece.length;
      while (missing === 0) finishSection();
    }
  };
}
