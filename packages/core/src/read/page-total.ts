import { clip } from "../text/clip.ts";
import type { List } from "./records.ts";
import type { PageTotal } from "./results.ts";
import { ringsAround } from "./surroundings.ts";
import { closest, rawText } from "./tree.ts";

const NUMBER = String.raw`\d{1,3}(?:[,. ]\d{3}){1,3}(?!\d)|\d{1,12}`;
const THINGS = "results|items|entries|records|rows|products|orders|matches|hits";

/** The ways in which pages state a total, the surest first. */
const STATEMENTS = [
  `(?:showing )?(?:${NUMBER}) ?(?:[-–—]|to) ?(?:${NUMBER}) (?:out )?of (?:about )?(${NUMBER})(?: (?:${THINGS}))?`,
  `(?:showing|loaded) (?:${NUMBER}) (?:out )?of (${NUMBER})(?: (?:${THINGS}))?`,
  `(?:총|전체|共|全) ?(${NUMBER}) ?(?:건|개|명|条|條|个|项|件)`,
  String.raw`(?<![\d,.]|show |showing )(${NUMBER}) (?:total )?(?:${THINGS})\b(?! per| ?/| left| selected| in (?:your )?(?:cart|basket))`,
].map((source) => new RegExp(source, "i"));

/** The page's own total for a list: the statement nearest to it, or else what its ARIA attributes say. */
export function pageTotalOf({ members }: List): PageTotal | undefined {
  for (const ring of ringsAround(members)) {
    const text = ring
      .map(rawText)
      .join("")
      .replace(/[^\S\n]+/g, " ");
    for (const statement of STATEMENTS) {
      const [quote, count] = statement.exec(text) ?? [];
      if (quote && count) return { count: Number(count.replace(/\D/g, "")), quote: clip(quote, 200) };
    }
  }
  const sized = closest(members[0], ({ size = 0 }) => size > 0);
  const count = sized?.mark.size;
  if (!sized || !count) return undefined;
  return sized.mark.tag === "table"
    ? { count, quote: `aria-rowcount="${count}", which counts header rows too` }
    : { count, quote: `aria-setsize="${count}"` };
}
