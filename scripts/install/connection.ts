import { Client } from "../../native-host/src/client/client.ts";
import { liveHosts } from "../../native-host/src/client/hosts.ts";
import type { Address } from "../../native-host/src/link/address.ts";
import { type JevtabError, toJevtabError } from "../../packages/core/src/protocol/errors.ts";
import type { Output } from "../../packages/core/src/protocol/methods/index.ts";

const STATUS_WITHIN_MS = 10_000;

/** A browser profile whose extension has started a host, with its answer to `status`. */
export interface Profile extends Pick<Address, "profile_id" | "browser"> {
  status?: Output<"status">;
  error?: JevtabError;
}

/** The user's own profiles that are connected now, apart from the one that this process may be the host of. */
export async function connectedProfiles(): Promise<Profile[]> {
  const client = new Client({ via: "cli" });
  const signal = AbortSignal.timeout(STATUS_WITHIN_MS);
  const hosts = (await liveHosts()).filter(
    ({ pid, profile_id }) => pid !== process.pid && !/^launch-/.test(profile_id),
  );
  const profiles = hosts.map(({ profile_id, browser }) =>
    client.call("status", { profile_id }, { signal }).then(
      (status) => ({ profile_id, browser, status }),
      (thrown) => ({ profile_id, browser, error: toJevtabError(thrown) }),
    ),
  );
  return Promise.all(profiles).finally(() => client.close());
}
