/** A regular expression's source that matches `text` itself. Node 20 has no `RegExp.escape`. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
