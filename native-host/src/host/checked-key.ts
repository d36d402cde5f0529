import { toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { describeKey, type KeyDescription } from "../credentials/key.ts";
import type { HostContext } from "./context.ts";

/** The key that readiness was last checked with: its fingerprint, or the code of the error that stood for it. */
let checked: string | undefined;

/** The host's folder is the browser's choice, so a `.env` there does not count. */
export function hostKey(): Promise<KeyDescription> {
  return describeKey({ dotenv: false });
}

function markOf(key: Promise<KeyDescription>): Promise<string> {
  return key.then(
    ({ fingerprint }) => fingerprint,
    (thrown) => toJevtabError(thrown).code,
  );
}

/** The key for a readiness check, which holds only as long as that key does. */
export async function keyToCheck(): Promise<KeyDescription> {
  const key = hostKey();
  checked = await markOf(key);
  return key;
}

export function forgetCheckedKey(): void {
  checked = undefined;
}

/** Any process may change the key, so whoever relies on readiness looks first. */
export async function lapseIfKeyChanged({ worker }: Pick<HostContext, "worker">): Promise<void> {
  if (checked === undefined) return;
  const mark = await markOf(hostKey());
  if (checked === undefined || checked === mark) return;
  checked = undefined;
  await worker("key_changed", {});
}
