import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../support/repository.ts";

const inDocs = readdirSync(join(PROJECT, "docs")).filter((name) => name.endsWith(".md"));

/** The text of each page of the manual, by its path. */
export const PAGES = Object.fromEntries(
  ["README.md", "README.ko.md", "CHANGELOG.md", ...inDocs.map((name) => `docs/${name}`)].map((path) => [
    path,
    readFileSync(join(PROJECT, path), "utf8"),
  ]),
);

export function blocksOf(text, language) {
  return [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)]
    .filter(([, said]) => said === language)
    .map(([, , code]) => code);
}

/** The commands of a page's shell examples, each on one line. */
export function commandsOf(text) {
  return blocksOf(text, "sh").flatMap((code) => code.replaceAll("\\\n", " ").trim().split("\n"));
}
