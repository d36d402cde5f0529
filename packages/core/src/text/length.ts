/** The characters of text in some passages or blocks. */
export function textLength(parts: { text: string }[]): number {
  return parts.reduce((sum, { text }) => sum + text.length, 0);
}
