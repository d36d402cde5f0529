import type { Skipped, TextFile } from "../repository/skip.ts";
import { outlineJavaScript } from "./javascript.ts";
import { outlineMarkdown } from "./markdown.ts";
import type { Outline } from "./outline.ts";
import { outlinePython } from "./python.ts";

const LANGUAGES = [
  { name: "javascript", files: /\.[cm]?[jt]sx?$/i, outline: outlineJavaScript },
  { name: "python", files: /\.pyi?$/i, outline: outlinePython },
  { name: "markdown", files: /\.(mdx?|markdown)$/i, outline: outlineMarkdown },
] as const;

export function languageOf(path: string): (typeof LANGUAGES)[number]["name"] | undefined {
  return LANGUAGES.find(({ files }) => files.test(path))?.name;
}

/** Whether a file is in a programming language that Jevtab parses. */
export function isCode(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && language !== "markdown";
}

export const NO_OUTLINE: Outline = { spans: [], imports: [], tests: [] };

/** A file's declarations, imports and tests. Text of another kind has none. */
export function outlineOf({ path, text }: TextFile): Outline | Skipped {
  try {
    return LANGUAGES.find(({ files }) => files.test(path))?.outline(path, text) ?? NO_OUTLINE;
  } catch {
    return { path, reason: "cannot be parsed" };
  }
}
