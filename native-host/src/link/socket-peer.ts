import type { Socket } from "node:net";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { Peer, type Serve } from "../../../packages/core/src/protocol/rpc/peer.ts";
import { frame, frameReader } from "./framing.ts";

/** Either end of the host's socket. */
export function socketPeer(socket: Socket, serve?: Serve): Peer {
  const peer = new Peer((message) => socket.write(frame(message)), serve);
  const close = (): void => peer.close(new JevtabError("link_lost", "The link to the browser was lost."));
  socket.on("data", frameReader(peer)).on("error", close).on("close", close);
  return peer;
}
