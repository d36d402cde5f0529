import { Lexer } from "marked";
import type { Outline, Span } from "./outline.ts";

/** One span for each heading, up to the next. Its name is the heading with its marks: `## Install`. */
export function outlineMarkdown(_path: string, text: string): Outline {
  const starts: Omit<Span, "to">[] = [];
  let offset = 0;
  for (const token of new Lexer().blockTokens(text, [])) {
    const from = Math.max(text.indexOf(token.raw.split("\n", 1)[0] ?? "", offset), offset);
    if (token.type === "heading") starts.push({ name: `${"#".repeat(token.depth)} ${token.text}`, from });
    offset = from + token.raw.trimEnd().length;
  }
  const spans = starts.map((start, place) => {
    const body = text.slice(start.from, starts[place + 1]?.from);
    return { ...start, to: start.from + body.trimEnd().length };
  });
  return { spans, imports: [], tests: [] };
}
