import fc from "fast-check";
import { expect, test } from "vitest";
import { collect } from "../../../packages/core/src/read/collect.ts";
import { pagerKind } from "../../../packages/core/src/read/pager.ts";
import { pageOfText, START } from "../../../packages/core/src/read/paging.ts";

const RUNS = { seed: 9, numRuns: 60 };

/** A virtual list of rows 20 px high. `shift` moves it further than it was asked to scroll. */
function virtualList(texts, { shown, overscan = 0, shift = 0, tick = () => "" }) {
  const height = shown * 20;
  const range = Math.max(0, texts.length * 20 - height);
  let scrolled = 0;
  return {
    async look() {
      const first = Math.max(0, Math.floor(scrolled / 20) - overscan);
      const rows = texts
        .slice(first, Math.ceil((scrolled + height) / 20) + overscan)
        .map((text, place) => ({ record: { fields: { text, age: tick() }, links: [] }, y: (first + place) * 20 }));
      const step = rows.at(-1).y - scrolled - height / 8;
      return { shape: [], rows, scroller: { scrolled, height, left: range - scrolled, step } };
    },
    async scroll(_, pixels) {
      scrolled = Math.min(range, scrolled + pixels + shift);
    },
  };
}

const collectAll = (page) =>
  collect(page, { max_pages: 1, max_records: 1000, deadline: new AbortController().signal, patience: 0 }, () => {});
const textsOf = ({ records }) => records.map(({ fields }) => fields.text);

test("a virtual list is collected exactly, however many of its rows look alike, and while their text ticks", async () => {
  const texts = fc.array(fc.constantFrom("a", "a", "a", "b"), { minLength: 1, maxLength: 150, size: "max" });
  const window = fc.record({ shown: fc.integer({ min: 3, max: 30 }), overscan: fc.nat(5) });
  await fc.assert(
    fc.asyncProperty(texts, window, fc.boolean(), async (given, options, ticks) => {
      let age = 0;
      const collected = await collectAll(virtualList(given, { ...options, tick: () => String(ticks && age++) }));
      expect([textsOf(collected), collected.stopped]).toEqual([given, "end"]);
    }),
    RUNS,
  );
});

test("a list that jumps past rows ends in an error, and never in a gap", async () => {
  for (const texts of [[...Array(100).keys()].map(String), Array(100).fill("a")]) {
    const collected = await collectAll(virtualList(texts, { shown: 10, shift: 400 }));
    expect([textsOf(collected), collected.error.code]).toEqual([texts.slice(0, 10), "page_changed"]);
  }
});

test("the parts of a text are within their room, and make up the text", () => {
  const blocks = fc.array(fc.string({ unit: fc.constantFrom("a", " ", "\n", "😀"), maxLength: 300, size: "max" }));
  fc.assert(
    fc.property(blocks, fc.integer({ min: 10, max: 200 }), (given, room) => {
      let whole = "";
      for (let from = START; from; ) {
        const { text, next } = pageOfText(given.length, (place) => given[place], from, room);
        expect(text.length <= room && text.isWellFormed()).toBe(true);
        [whole, from] = [whole + text, next];
      }
      expect(whole).toBe(given.join(""));
    }),
    RUNS,
  );
});

test.each([
  ["next", ["Next", "Next page »", "›", "Go to next page", "다음", "下一页"]],
  ["more", ["Load more", "Show 20 more", "Load more orders (35)", "더보기", "加载更多"]],
  [undefined, ["Next step", "Read more", "Learn more", "More", "»", "Next day delivery", "Previous"]],
])("the words of a pager: %s", (kind, labels) => {
  expect(labels.map(pagerKind)).toEqual(labels.map(() => kind));
});
