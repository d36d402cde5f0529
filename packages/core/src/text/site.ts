import { JevtabError } from "../protocol/errors.ts";
import { clip } from "./clip.ts";

/** The http(s) origin of a URL, or undefined for any other kind. */
export function siteOf(url: string | undefined): string | undefined {
  if (url === undefined || !URL.canParse(url)) return undefined;
  const { origin } = new URL(url);
  return /^https?:/.test(origin) ? origin : undefined;
}

/** The site of a URL that a caller wants loaded. */
export function siteToLoad(url: string): string {
  const site = /^\s*https?:/i.test(url) ? siteOf(url) : undefined;
  if (!site) throw new JevtabError("bad_url", `"${clip(url, 200)}" is not an http(s) URL.`);
  return site;
}
