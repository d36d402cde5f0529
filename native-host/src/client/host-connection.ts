import type { Envelope } from "../../../packages/core/src/protocol/links/client.ts";
import type { CallOptions, Peer } from "../../../packages/core/src/protocol/rpc/peer.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { socketPeer } from "../link/socket-peer.ts";
import { chooseHost, type LiveHost } from "./hosts.ts";

/** A client's link to one host. It connects at the first call, and again after the host has been restarted. */
export class HostConnection {
  #profileId: string | undefined;
  #link: Promise<LiveHost & { peer: Peer }> | undefined;
  #calls = 0;

  constructor(profileId: string | undefined) {
    this.#profileId = profileId;
  }

  /** Fails, having sent nothing, if no host can be reached. */
  async reach(): Promise<LiveHost & { peer: Peer }> {
    this.#link ??= this.#connect();
    return this.#link;
  }

  async request(method: string, request: Omit<Envelope, "secret" | "version">, options: CallOptions): Promise<unknown> {
    const { address, socket, peer } = await this.reach();
    this.#calls += 1;
    socket.ref();
    try {
      return await peer.request(method, { ...request, secret: address.secret, version: VERSION }, options);
    } finally {
      // An idle connection does not keep its program from ending.
      if (--this.#calls === 0) socket.unref();
    }
  }

  close(): void {
    this.#link?.then(
      ({ socket }) => socket.destroy(),
      () => {},
    );
  }

  async #connect(): Promise<LiveHost & { peer: Peer }> {
    const forget = (): void => {
      this.#link = undefined;
    };
    try {
      const host = await chooseHost(this.#profileId);
      const peer = socketPeer(host.socket);
      peer.closed.addEventListener("abort", forget);
      return { ...host, peer };
    } catch (thrown) {
      forget();
      throw thrown;
    }
  }
}
