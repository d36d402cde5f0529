import { connect, type Socket } from "node:net";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { type Address, readAddresses, removeAddress } from "../link/address.ts";

export interface LiveHost {
  address: Address;
  socket: Socket;
}

function dial(address: Address): Promise<LiveHost[]> {
  return new Promise((resolve) => {
    const socket = connect(address.socket, () => resolve([{ address, socket }]));
    socket.once("error", ({ code }: NodeJS.ErrnoException) => {
      if (code === "ECONNREFUSED" || code === "ENOENT") removeAddress(address);
      resolve([]);
    });
  });
}

async function dialAll(profileId: string | undefined): Promise<LiveHost[]> {
  const wanted = readAddresses().filter((address) =>
    profileId ? address.profile_id === profileId : !address.reserved,
  );
  return (await Promise.all(wanted.map(dial))).flat();
}

/** The hosts that answer now: one for each running browser profile. */
export async function liveHosts(): Promise<Address[]> {
  const hosts = await dialAll(undefined);
  for (const { socket } of hosts) socket.destroy();
  return hosts.map(({ address }) => address);
}

/** Connects to the host of the profile that is named, or else to the only one. */
export async function chooseHost(profileId: string | undefined): Promise<LiveHost> {
  const hosts = await dialAll(profileId);
  const [host] = hosts;
  if (!host) {
    const which = profileId ? `with the profile id ${profileId}` : "with Jevtab";
    throw new JevtabError("no_browser", `No browser ${which} is running.`);
  }
  if (hosts.length === 1) return host;
  for (const { socket } of hosts) socket.destroy();
  const names = hosts.map(({ address }) => `${address.profile_id} (${address.browser})`).join(", ");
  throw new JevtabError("ambiguous_profile", `Jevtab is running in several browser profiles: ${names}.`);
}
