import { Client } from "../../native-host/src/client/client.ts";
import { liveHosts } from "../../native-host/src/client/hosts.ts";
import type { Address } from "../../native-host/src/link/address.ts";
import { type JevtabError, toJevtabError } from "../../packages/core/src/protocol/errors.ts";
import type { Output } from "../../packages/core/src/protocol/methods/index.ts";
import { sleep } from "../../packages/core/src/time.ts";

const ANSWER_WITHIN_MS = 10_000;
const POLL_MS = 50;

/** A browser profile whose extension has started a host, with its answer to `status`. */
export interface Profile extends Pick<Address, "profile_id" | "browser"> {
  status?: Output<"status">;
  error?: JevtabError;
}

/** The hosts of the user's own browsers, apart from this process. */
async function everydayHosts(): Promise<Address[]> {
  return (await liveHosts()).filter(({ pid, profile_id }) => pid !== process.pid && !profile_id.startsWith("launch-"));
}

/** Ends the hosts, which would otherwise serve agents from memory for as long as their browsers run. */
export async function stopHosts(): Promise<void> {
  for (const { pid } of await everydayHosts()) {
    try {
      process.kill(pid);
    } catch {
      // It has just exited by itself.
    }
  }
  const deadline = Date.now() + ANSWER_WITHIN_MS;
  while ((await everydayHosts()).length > 0 && Date.now() < deadline) await sleep(POLL_MS);
}

export async function connectedProfiles(): Promise<Profile[]> {
  const client = new Client({ via: "cli" });
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const profiles = (await everydayHosts()).map(({ profile_id, browser }) =>
    client.call("status", { profile_id }, { signal }).then(
      (status) => ({ profile_id, browser, status }),
      (thrown) => ({ profile_id, browser, error: toJevtabError(thrown) }),
    ),
  );
  return Promise.all(profiles).finally(() => client.close());
}
