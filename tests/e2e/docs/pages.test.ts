import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { reference } from "../../../scripts/build/reference.ts";
import { cli } from "../../support/clients.ts";
import { PROJECT } from "../../support/repository.ts";
import { PAGES } from "./manual.ts";

function tokensOf(text, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(text), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

function anchorsOf(text) {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-");
  return tokensOf(text, "heading").map((heading) => slug(heading.text));
}

test("the reference is what `npm run reference` writes", () => {
  expect(PAGES["docs/reference.md"]).toBe(reference());
});

test("the README lists every page of the manual", () => {
  const pages = Object.keys(PAGES).filter((path) => path !== "README.md");
  expect(pages.filter((path) => !PAGES["README.md"].includes(`](${path})`))).toEqual([]);
});

test.each(Object.entries(PAGES))("every link and picture of %s leads somewhere", (path, text) => {
  const pictures = [...text.matchAll(/<img src="(.*?)"/g)].map(([, source]) => source);
  const links = [...tokensOf(text, "link", "image").map(({ href }) => href), ...pictures];
  const broken = links.filter((link) => {
    if (/^\w+:/.test(link)) return false;
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(join(PROJECT, target)) || (anchor && !anchorsOf(PAGES[target]).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("every command that the manual mentions exists, with the flags that it is given", async () => {
  const flagsOf = new Map();
  const written = Object.values(PAGES).flatMap((text) => tokensOf(text, "code", "codespan").map((token) => token.text));
  for (const [, words, rest] of written
    .join("\n")
    .matchAll(/(?:^|[ |])jevtab((?: [a-z][a-z-]*(?![\w:-])){1,2})([^|#\n]*)/gm)) {
    flagsOf.set(words, [...(flagsOf.get(words) ?? []), ...(rest.match(/--[a-z-]+/g) ?? [])]);
  }
  expect(flagsOf.size).toBeGreaterThan(20);
  for (const [words, flags] of flagsOf) {
    const [command, next] = words.trim().split(" ");
    const help = async (...more) => (await cli([command, ...more, "--help"])).stdout;
    let stdout = await (next ? help(next) : help());
    const [, usual] = /^ {2}(\w+) \[options\](?:(?!\n {2}\w).)*This is the default/ms.exec(stdout) ?? [];
    if (usual) stdout += await help(usual);
    expect(stdout, `jevtab${words}`).toContain(`Usage: jevtab ${command}`);
    if (next) expect(stdout, `jevtab${words}`).toContain(next);
    expect(
      flags.filter((flag) => !stdout.includes(flag)),
      `jevtab${words}`,
    ).toEqual([]);
  }
});
