import { hasCode, JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { CredentialState, Link, LinkName } from "../../../packages/core/src/protocol/policy.ts";
import type { Settings } from "../../../packages/core/src/protocol/settings.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { abortable } from "../../../packages/core/src/time.ts";
import { checkRegistrations } from "../../../scripts/install/hooks.ts";
import { modelName } from "../credentials/key.ts";
import { modelUnder } from "../jev/model.ts";
import { ping } from "../jev/ping.ts";
import { forgetCheckedKey, hostKey, keyToCheck } from "./checked-key.ts";

type Found = Pick<Link, "status" | "detail">;
type Check = (settings: Settings, signal: AbortSignal) => Found | Promise<Found>;

/** A locked keychain may wait for the user, and a status must not. */
const KEYCHAIN_MS = 3000;

export async function describeCredential({ provider, model }: Settings): Promise<CredentialState> {
  if (provider === "local") return { key_status: "not_needed", credential_store: null, model: "local" };
  try {
    const key = await abortable(hostKey(), AbortSignal.timeout(KEYCHAIN_MS));
    return { key_status: "present", credential_store: key.source, model: model || key.model };
  } catch (thrown) {
    const key_status = hasCode(thrown, "no_key") ? "missing" : "unavailable";
    return { key_status, credential_store: null, model: modelName(model) };
  }
}

/** The links on the host's side. One that fails throws its error. */
export const LINK_CHECKS: Record<Exclude<LinkName, "page">, Check> = {
  host() {
    forgetCheckedKey();
    return { status: "passed", detail: `Jevtab ${VERSION} on Node ${process.versions.node}.` };
  },
  async credential({ provider }) {
    if (provider === "local") return { status: "skipped", detail: "The local provider needs no key." };
    const { source, endpoint } = await keyToCheck();
    return { status: "passed", detail: `A key from the ${source}, for ${new URL(endpoint).host}.` };
  },
  async model(settings, signal) {
    if (settings.provider === "local") return { status: "passed", detail: "The local matcher, which sends nothing." };
    const { model } = await ping(modelUnder(settings), signal);
    return { status: "passed", detail: `${model} answers.` };
  },
  async agent() {
    const { status, detail, fix } = await checkRegistrations();
    if (status === "failed") throw new JevtabError("not_ready", detail, { fix });
    return { status, detail };
  },
};
