import { beforeEach, expect, test } from "vitest";
import { changesAfter, clearTimeline, record, sentFor } from "../../../native-host/src/timeline/timeline.ts";

const all = () => changesAfter(undefined, new AbortController().signal);
const note = { method: "run", task: "default" };

beforeEach(clearTimeline);

test("an amendment joins its entry, and wakes a waiting panel with that entry alone", async () => {
  record({ ...note, goal: "first" });
  const amend = record({ ...note, goal: "second", timing: { decide_ms: 3 } });
  const waiting = changesAfter((await all()).revision, new AbortController().signal);
  amend({ effect: "dom", goal: undefined, timing: { act_ms: 5 } });
  expect((await waiting).entries).toMatchObject([
    { goal: "second", effect: "dom", timing: { decide_ms: 3, act_ms: 5 } },
  ]);
});

test("the newest 200 entries stay, each with its best candidates and bounded text", async () => {
  const candidates = Array.from({ length: 300 }, (_, index) => ({ label: `c${index}`, probability: index / 1000 }));
  for (let step = 1; step <= 250; step++) record({ ...note, goal: `${step} ${"x".repeat(9000)}`, candidates });
  const { entries, first } = await all();
  expect(entries).toHaveLength(200);
  expect(entries[0]).toMatchObject({ id: first, goal: expect.stringMatching(/^51 x{400,500}…$/) });
  expect(entries[0].candidates.map(({ label }) => label)).toEqual(["c299", "c298", "c297", "c296", "c295"]);
});

test("the oldest request bodies go first, and none is ever cut", async () => {
  const body = "x".repeat(700_000);
  record({ ...note, sent: [body] });
  record({ ...note, sent: [body, body] });
  const [older, newer] = (await all()).entries;
  expect([older.requests, sentFor(older.id).length, sentFor(newer.id).length]).toEqual([1, 0, 2]);
  expect(sentFor(newer.id)[0]).toBe(body);
});

test("clearing tells the panel to drop everything", async () => {
  record({ ...note, sent: ["{}"] });
  const before = await all();
  clearTimeline();
  const after = await changesAfter(before.revision, new AbortController().signal);
  expect(after.entries).toEqual([]);
  expect(after.first).toBeGreaterThan(before.entries[0].id);
  expect(sentFor(before.entries[0].id)).toEqual([]);
});
