import "../support/isolate.ts";
import { judge, PAGES, SIZES } from "./scenes.ts";

// npm run oracle -- [REGEX of the pages to judge]

const LEAST = 0.995;

const pages = PAGES.filter(({ site, path }) => new RegExp(process.argv[2] ?? "").test(site + path));
if (pages.length === 0) {
  console.error(`No page matches. There are: ${PAGES.map(({ site, path }) => site + path).join(", ")}.`);
  process.exit(2);
}
const total = { scenes: 0, agreed: 0, extra: 0, missed: 0 };
for await (const { scene, agreed, extra, missed } of judge(pages, SIZES)) {
  console.log(`${scene}: ${agreed} agreed`);
  for (const row of extra) console.log(`  only in the table:  ${row}`);
  for (const node of missed) console.log(`  only in the oracle: ${node}`);
  total.scenes++;
  total.agreed += agreed;
  total.extra += extra.length;
  total.missed += missed.length;
}
const { scenes, agreed, extra, missed } = total;
const [precision, recall] = [agreed / (agreed + extra), agreed / (agreed + missed)];
const percent = (share) => `${(share * 100).toFixed(2)}%`;
console.log(`\n${pages.length} pages in ${scenes} scenes: ${agreed} agreed, ${extra} extra, ${missed} missed.`);
console.log(`Precision ${percent(precision)}, recall ${percent(recall)}. Each must be at least ${percent(LEAST)}.`);
process.exit(precision >= LEAST && recall >= LEAST ? 0 : 1);
