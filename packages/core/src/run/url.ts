/** A URL in one spelling, whichever way its query is escaped. */
function canonical(url: string): string {
  if (!URL.canParse(url)) return url;
  const parsed = new URL(url);
  parsed.search = parsed.searchParams.toString();
  return parsed.href;
}

export function isSameUrl(one: string, other: string): boolean {
  return canonical(one) === canonical(other);
}

/** Whether a link leads to another document than the one at `from`. */
export function leavesDocument(href: string | undefined, from: string): boolean {
  if (href === undefined || !URL.canParse(href, from)) return false;
  const [to] = new URL(href, from).href.split("#");
  return to !== from.split("#")[0] && /^https?:/.test(to ?? "");
}
