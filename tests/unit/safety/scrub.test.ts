import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_SECRET_LENGTH, Scrubber } from "../../../native-host/src/secrets/scrub.ts";

const VALUE = 'pä55 "w*rd"&<1>';
const scrubber = new Scrubber([{ name: "login", value: VALUE }]);

test.each([
  ["as it is", VALUE],
  ["in capitals", VALUE.toUpperCase()],
  ["in a URL", encodeURIComponent(VALUE)],
  ["in a form's query", new URLSearchParams({ q: VALUE }).toString().slice(2)],
  ["in a URL inside a URL", encodeURIComponent(encodeURIComponent(VALUE))],
  ["in JSON", JSON.stringify(VALUE).slice(1, -1)],
  ["in HTML", "pä55 &quot;w*rd&quot;&amp;&lt;1&gt;"],
  ["in Markdown", 'pä55 "w\\*rd"\\&\\<1>'],
  ["partly in bold", 'pä5**5 "w\\*r**d"&<1>'],
  ["in HTML inside a URL", encodeURIComponent("pä55 &quot;w*rd&quot;&amp;&lt;1&gt;")],
  ["across lines", VALUE.replace(" ", "\n  ")],
  ["in base64", Buffer.from(VALUE).toString("base64")],
])("finds a secret %s", (_, written) => {
  expect(scrubber.text(`(${written})`)).toBe("({{login}})");
});

test("finds the beginning of a secret that was cut short", () => {
  expect(scrubber.text('Hello pä55 "w…')).toBe("Hello {{login}}…");
  expect(scrubber.text("Hello pä55 port")).toBe("Hello pä55 port");
});

test("finds a secret that names a record's field, and leaves Jevtab's own names alone", () => {
  const word = new Scrubber([{ name: "login", value: "title" }]);
  expect(word.json({ title: "a", fields: { title: "b" } })).toEqual({ title: "a", fields: { "{{login}}": "b" } });
});

test("the longer of two secrets wins", () => {
  const both = new Scrubber([
    { name: "user", value: "kim7" },
    { name: "password", value: "kim7-extra" },
  ]);
  expect(both.text("kim7-extra, kim7")).toBe("{{password}}, {{user}}");
});

test("identifiers and pictures that hold a short secret by chance keep working", () => {
  const result = {
    tab: "9912340",
    data: `iVBORw0KGgo${"A".repeat(60)}1234`,
    elements: [{ ref: "e1234", label: "1234" }],
  };
  expect(new Scrubber([{ name: "pin", value: "1234" }]).json(result)).toEqual({
    ...result,
    elements: [{ ref: "e1234", label: "{{pin}}" }],
  });
});

test("says which pieces of text a secret runs across", () => {
  expect(scrubber.touched(["Hi ", "pä5", '5 "w*rd"&<1>!', "Bye"])).toEqual([false, true, true, false]);
});

test("no secret survives in any text", () => {
  const value = fc.string({ unit: "grapheme", minLength: 4, maxLength: 40 }).filter((text) => text.trim().length >= 4);
  fc.assert(
    fc.property(value, fc.string(), (value, around) => {
      const scrubbed = new Scrubber([{ name: "s", value }]).text(`${around} ${value} ${encodeURIComponent(value)}`);
      expect(scrubbed).not.toContain(value.trim());
      expect(scrubbed).not.toContain(encodeURIComponent(value.trim()));
    }),
    { seed: 7, numRuns: 300 },
  );
});

test.each(["\\", "%", "a ", '"', "…", "*", "a*"])("a longest secret of %j over a page of near misses ends", (unit) => {
  const value = `${unit.repeat(MAX_SECRET_LENGTH / unit.length - 1)}z`;
  expect(new Scrubber([{ name: "s", value }]).text(`${unit.repeat(3000)}!`)).toMatch(/!$/);
});
