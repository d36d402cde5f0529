import { catalog } from "../../../packages/core/src/protocol/catalog.ts";
import { toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Via } from "../../../packages/core/src/protocol/links/client.ts";
import type { MethodName, Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { CallOptions } from "../../../packages/core/src/protocol/rpc/peer.ts";
import type { Addressed } from "./adapter.ts";
import { adapters } from "./adapters/index.ts";
import { HostConnection } from "./host-connection.ts";

export interface ClientOptions {
  /** The task for calls that name none. The default is `default`, which the CLI shares. */
  task?: string;
  /** The browser profile to use where several are running. The default is `JEVTAB_PROFILE_ID`. */
  profileId?: string;
  /** Lets the code tools run a `command`. */
  allowCommands?: boolean;
}

interface Setup extends ClientOptions {
  via: Via;
  /** Methods that could run in this process go through the host, so that the popup governs them. */
  governed?: boolean;
}

type Fields = Record<string, unknown>;

/** What the CLI, the MCP server and the library share: it takes a call to where its method runs. */
export class Client {
  readonly #setup: Setup;
  readonly #connections = new Map<string | undefined, HostConnection>();

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  async call<N extends MethodName>(name: N, input: Addressed<N>, options: CallOptions = {}): Promise<Output<N>> {
    const next = (adapted: Fields): Promise<Output<N>> => this.#route(name, adapted, options) as Promise<Output<N>>;
    try {
      return await (adapters[name]?.(input, { ...options, via: this.#setup.via, next }) ?? next(input));
    } catch (thrown) {
      throw toJevtabError(thrown);
    }
  }

  close(): void {
    for (const connection of this.#connections.values()) connection.close();
  }

  async #route(name: MethodName, { profile_id, ...given }: Fields, options: CallOptions): Promise<unknown> {
    const { via, governed, allowCommands = false } = this.#setup;
    const { runs, liveWithout } = catalog[name];
    const input = via === "mcp" ? given : await withFilesRead(name, given);
    const live = liveWithout !== undefined && input[liveWithout] === undefined;
    if (runs === "caller" || (runs === "either" && !governed && !live)) {
      const { serveOwn } = await import("../own/index.ts");
      const { signal = new AbortController().signal, onProgress: progress = () => {} } = options;
      return serveOwn(name, input, { via, allowCommands, signal, progress });
    }
    return this.#askHost(this.#connection(profile_id), name, input, options);
  }

  async #askHost(connection: HostConnection, name: MethodName, input: Fields, options: CallOptions): Promise<unknown> {
    const { via, task = "default" } = this.#setup;
    await connection.reach().catch(async (thrown) => {
      // The host validates input. Without one, bad input is still the first thing to tell.
      (await import("./validate.ts")).validateInput(name, input);
      throw thrown;
    });
    const output = await connection.request(name, { via, task, input }, options);
    // The CLI only prints the reply, and loading the schemas would double its start-up time.
    if (via !== "cli") (await import("./validate.ts")).validateOutput(name, output);
    return output;
  }

  #connection(named: unknown): HostConnection {
    const profileId = named ? String(named) : this.#setup.profileId || process.env.JEVTAB_PROFILE_ID;
    const connection = this.#connections.get(profileId) ?? new HostConnection(profileId);
    this.#connections.set(profileId, connection);
    return connection;
  }
}

async function withFilesRead(name: MethodName, input: Fields): Promise<Fields> {
  const read = { ...input };
  for (const [field, { file }] of Object.entries(catalog[name].fields)) {
    const path = input[field];
    if (!file || typeof path !== "string") continue;
    const { readJson } = await import("../store/text-file.ts");
    read[field] = await readJson(path, field === "observation" ? "bad_observation" : "bad_input");
  }
  return read;
}
