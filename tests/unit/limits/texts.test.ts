import { expect, test } from "vitest";
import { stateOf } from "../../../packages/core/src/decide/state.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { trial } from "../../../packages/core/src/protocol/links/host/panel.ts";
import { pageOf } from "../decide/tables.ts";

const shown = (brief) => stateOf({ goal: "Choose tea", ...brief }, [], { index: 0, count: 1 });

test("Jev is shown the latest 10 steps of a history", () => {
  const steps = (count) => Array.from({ length: count }, (_, place) => `step ${place}`);
  expect(shown({ history: steps(10) }).steps_taken).toEqual(steps(10));
  expect(shown({ history: steps(1000) }).steps_taken).toEqual(steps(1000).slice(990));
});

// Each of these digits is a token.
test("Jev is shown 3,000 tokens of a page's text", () => {
  const textOf = (tokens) => shown({ page: pageOf([], { text: "7".repeat(tokens) }) }).page_text;
  expect(textOf(2900)).toBe("7".repeat(2900));
  expect(textOf(1_000_000)).toMatch(/^7{2900,3000}…?$/);
});

test("an error's message is whole at 8,000 characters, and cut to that from far above", () => {
  const messageOf = (length) => new JevtabError("bad_input", "x".repeat(length)).message;
  expect(messageOf(8000)).toBe("x".repeat(8000));
  for (const length of [8001, 30_000_000]) expect(messageOf(length)).toBe(`${"x".repeat(7999)}…`);
});

test("the playground takes 500,000 pasted characters, and no more", () => {
  const issuesOf = (length) =>
    trial.safeParse({ goal: "Tea", provider: "local", pasted: "x".repeat(length) }).error?.issues;
  expect(issuesOf(500_000)).toBeUndefined();
  for (const length of [500_001, 30_000_000])
    expect(issuesOf(length)).toMatchObject([{ path: ["pasted"], maximum: 500_000 }]);
});
