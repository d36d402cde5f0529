import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";

const DEFAULT_ROOT = "https://api.typesafe.ai";

/** The full endpoint for an address that is either that or the service's root. */
export function endpointOf(address = DEFAULT_ROOT): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // The address is not quoted, because it may be a key that was pasted in the wrong place.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw new JevtabError("bad_url", "Jev's endpoint must be an http(s) URL with no user, password or query.", {
      fix: `Correct TYPESAFE_BASE_URL or --endpoint. The default is ${DEFAULT_ROOT}.`,
    });
  const path = url.pathname.replace(/\/+$/, "");
  return url.origin + (path.endsWith("/systemone") ? path : `${path.replace(/\/v1$/, "")}/v1/systemone`);
}
