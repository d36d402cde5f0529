import fc from "fast-check";
import { expect, test } from "vitest";
import { Changes } from "../../../packages/core/src/run/changes.ts";
import { valuesNeeded } from "../../../packages/core/src/run/recipe.ts";
import { Values } from "../../../packages/core/src/run/values.ts";
import { oneLine } from "../../../packages/core/src/text/clip.ts";

function given(texts) {
  const values = new Values();
  values.give(texts);
  return values;
}

test.each([
  [{ name: "Ann" }, "Ann's Annual report", "{{name}}'s Annual report"],
  [{ first: "Ada", full: "Ada King" }, "Ada King, or Ada", "{{full}}, or {{first}}"],
  [{ city: "서울특별시" }, "서울특별시에서", "{{city}}에서"],
  [{ mail: "Ada@Example.test" }, "to ada@example.test", "to {{mail}}"],
  [{ q: "a&b c" }, "/find?q=a%26b+c", "/find?q={{q}}"],
  [{ note: "word ".repeat(50) }, `${"word ".repeat(20)}wo…`, "{{note}}…"],
  [{ count: "2", agree: "yes" }, "yes, 2 of them", "yes, 2 of them"],
  [{ name: "name" }, "{{name}} name", "{{name}} {{name}}"],
])("masks %j", (texts, text, masked) => {
  expect(given(texts).mask(text)).toBe(masked);
});

test("any value's echo is masked, and comes back whole", () => {
  const texts = fc.string({ unit: "grapheme", minLength: 6, maxLength: 120 }).map(oneLine);
  const echo = fc.property(texts, (text) => {
    fc.pre(text.length >= 6 && !/[{}]/.test(text));
    const values = given({ v: text });
    expect(values.mask(`«\t${text}\t»`)).toBe("«\t{{v}}\t»");
    expect(values.unmask("{{v}}")).toBe(text);
  });
  fc.assert(echo, { seed: 6, numRuns: 300 });
});

test("a recipe's condition follows its values, but its origin does not", () => {
  const condition = { text: "2 seats for shop", url: "https://shop.example/shop/a%20b?q=a+b" };
  const masked = given({ seats: "2", who: "shop", q: "a b" }).maskCondition(condition);
  expect(masked).toEqual({ text: "{{seats}} seats for {{who}}", url: "https://shop.example/{{who}}/{{q}}?q={{q}}" });
  expect(given({ who: "x", q: "c/d e" }).unmaskUrl(masked.url)).toBe("https://shop.example/x/c%2Fd%20e?q=c%2Fd+e");
});

test("a recipe needs the values that its options and dialogs name", () => {
  const steps = [
    { action: "select", target: { name: "Ship to" }, option: "{{city}}" },
    { action: "accept", message: "Send it to {{who}}?" },
  ];
  expect([...valuesNeeded({ steps, completion: { text: "Sent" } }).keys()]).toEqual(["city", "who"]);
});

test("quoted text in a goal is a value, and an apostrophe is no quote", () => {
  const values = new Values();
  values.quote(`Open Ada's list, add "milk" and 'oat bran', and don't stop`);
  expect(values.pending.map(({ text }) => text)).toEqual(["milk", "oat bran"]);
});

const page = (...lines) => ({ url: "/", scroll: { y: 0 }, elements: [], text: lines.join("\n") });

test("a ticker that changed by itself is no change, and a line beside it is", () => {
  const changes = new Changes();
  expect(changes.between(page("Top", "Rain"), page("Top", "Wind"), true)).toBe("doubtful");
  changes.learnRestless(page("Top", "Rain"), page("Top", "Wind"));
  expect(changes.between(page("Top", "Wind"), page("Top", "Snow"), true)).toBe("none");
  expect(changes.between(page("Top", "Snow"), page("Top", "Hail", "Saved"), true)).toBe("real");
  expect(changes.between(page("A", "B"), page("B", "A"), false)).toBe("real");
});
