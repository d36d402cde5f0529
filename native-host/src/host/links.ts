import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { CredentialState, Link, LinkName } from "../../../packages/core/src/protocol/policy.ts";
import type { Settings } from "../../../packages/core/src/protocol/settings.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { checkRegistrations } from "../../../scripts/install/hooks.ts";

type Found = Pick<Link, "status" | "detail">;
type Check = (settings: Settings, signal: AbortSignal) => Found | Promise<Found>;

export async function describeCredential({ provider, model }: Settings): Promise<CredentialState> {
  return { key_status: provider === "local" ? "not_needed" : "missing", credential_store: null, model };
}

/** The links on the host's side. One that fails throws its error. */
export const LINK_CHECKS: Record<Exclude<LinkName, "page">, Check> = {
  host: () => ({ status: "passed", detail: `Jevtab ${VERSION} on Node ${process.versions.node}.` }),
  credential: () => ({ status: "skipped", detail: "Not checked." }),
  model: () => ({ status: "skipped", detail: "Not checked." }),
  async agent() {
    const { status, detail, fix } = await checkRegistrations();
    if (status === "failed") throw new JevtabError("not_ready", detail, { fix });
    return { status, detail };
  },
};
