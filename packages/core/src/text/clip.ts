/** Cuts text to at most `length` characters, the ellipsis included, without leaving half of a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text.toWellFormed();
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`.toWellFormed();
}

/** Puts text on one line. Control characters go too, so that it cannot forge a row or steer a terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
}
