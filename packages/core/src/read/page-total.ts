import { clip } from "../text/clip.ts";
import type { List } from "./records.ts";
import type { PageTotal } from "./results.ts";
import { type Branch, closest, type Twig } from "./tree.ts";

const NUMBER = String.raw`\d{1,3}(?:[,. ]\d{3}){1,3}(?!\d)|\d{1,12}`;
const THINGS = "results|items|entries|records|rows|products|orders|matches|hits";

/** The ways in which pages state a total, the surest first. */
const STATEMENTS = [
  `(?:showing )?(?:${NUMBER}) ?(?:[-–—]|to) ?(?:${NUMBER}) (?:out )?of (?:about )?(${NUMBER})(?: (?:${THINGS}))?`,
  `(?:showing|loaded) (?:${NUMBER}) (?:out )?of (${NUMBER})(?: (?:${THINGS}))?`,
  `(?:총|전체|共|全) ?(${NUMBER}) ?(?:건|개|명|条|條|个|项|件)`,
  String.raw`(?<![\d,.]|show |showing )(${NUMBER}) (?:total )?(?:${THINGS})\b(?! per| ?/| left| selected| in (?:your )?(?:cart|basket))`,
].map((source) => new RegExp(source, "i"));

function textAround(twig: Twig, members: Set<Branch>): string {
  if (typeof twig === "string") return twig;
  if (members.has(twig)) return "\n";
  const text = twig.children.map((child) => textAround(child, members)).join("");
  return twig.mark.block ? `\n${text}\n` : text;
}

/** The page's own total for a list: the statement nearest to it, or else what its ARIA attributes say. */
export function pageTotalOf({ members }: List): PageTotal | undefined {
  const passed = new Set(members);
  for (let box = members[0]?.parent; box; box = box.parent) {
    const text = textAround(box, passed).replace(/[^\S\n]+/g, " ");
    for (const statement of STATEMENTS) {
      const [quote, count] = statement.exec(text) ?? [];
      if (quote && count) return { count: Number(count.replace(/\D/g, "")), quote: clip(quote, 200) };
    }
    passed.add(box);
  }
  const sized = closest(members[0], ({ size = 0 }) => size > 0);
  const count = sized?.mark.size;
  if (!sized || !count) return undefined;
  return sized.mark.tag === "table"
    ? { count, quote: `aria-rowcount="${count}", which counts header rows too` }
    : { count, quote: `aria-setsize="${count}"` };
}
