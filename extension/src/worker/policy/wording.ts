import { amountsIn } from "../../../../packages/core/src/text/money.ts";
import { BILLING, DECLINING, HARMLESS, type Harm, WORDING, type Wording } from "./vocabulary.ts";

/** How far from a sum, in characters, a word still speaks of it. */
const BESIDE_SUM = 24;

function patternsOf({ verbs, commands, phrases, korean, chinese, others, code }: Wording) {
  const english = `${verbs}|${commands}|${phrases}`;
  const ending = `(?:${korean}) ?(?:하기|합니다|하겠습니다|할게요|완료|확정|확인|요청|진행|실행|신청|시작(?:하기)?)?(?: ?\\(.*\\)| ?[\\d,]+ ?[원개건])?[^가-힣]*$`;
  const asCommand = `(?:^|(?:\\b(?:and|then|yes|to|now|confirm|schedule|quick|instant)|[&,+]) )(?:${commands})`;
  return {
    anywhere: new RegExp(`(?:(?<![a-z])(?:${verbs}|${phrases})|${asCommand})(?![a-z])|${ending}|${chinese}|${others}`),
    leading: new RegExp(`^(?:${english}|${others})(?: |$)|${ending}|^.{0,4}(?:${chinese}).{0,4}$`),
    decisive: new RegExp(
      `^(?:${phrases})(?: now)?[^a-z]*$|(?:${korean}) ?하기[^가-힣]*(?:[원개건]\\)?)?$|^(?:立即|[确確][认認]|永久)(?:${chinese})`,
    ),
    prose: new RegExp(`\\b(?:${english})(?:d|ed)?\\b|${korean}|${chinese}|${others}`),
    code: new RegExp(`\\b(?:${code})\\b`),
  };
}

const PATTERNS = Object.entries(WORDING).map(([harm, wording]) => ({ harm: harm as Harm, ...patternsOf(wording) }));

/** Full-width letters, invisible characters and a leading icon must not hide a word. */
function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/’/g, "'")
    .replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "")
    .replace(/^[^\p{L}\p{N}]+(?=[\p{L}\p{N}])/u, "")
    .trim();
}

/** Whether any of the texts has this wording. */
export function says(wording: RegExp, ...texts: string[]): boolean {
  return texts.some((text) => wording.test(plain(text)));
}

export function isHarmless(...labels: string[]): boolean {
  return says(HARMLESS, ...labels) || says(DECLINING, ...labels);
}

/** The harm that a label names: `anywhere` in it, as its `leading` verb, or as a `decisive` phrase that fills it. */
export function harmOfLabel(label: string, how: "anywhere" | "leading" | "decisive"): Harm | undefined {
  const text = plain(label);
  return isHarmless(label) ? undefined : PATTERNS.find((patterns) => patterns[how].test(text))?.harm;
}

/** The harm that a heading or a dialog's question is about. */
export function harmOfProse(prose: string): Harm | undefined {
  const text = plain(prose);
  return PATTERNS.find(({ prose }) => prose.test(text))?.harm;
}

/** The harm that identifiers name, in any of the usual spellings: `deleteBtn`, `icon-trash`, `/place_order`. */
export function harmOfCode(identifiers: string): Harm | undefined {
  const words = identifiers.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, " ").toLowerCase();
  if (/\b(?:filters?|search|chip|close|cancel|dismiss|cgi)\b/.test(words)) return undefined;
  return PATTERNS.find(({ code }) => code.test(words))?.harm;
}

/** Whether a text names a sum that is to be paid. */
export function isBill(prose: string): boolean {
  return amountsIn(prose).some((sum) => {
    const at = prose.indexOf(sum);
    return says(BILLING, prose.slice(Math.max(0, at - BESIDE_SUM), at + sum.length + BESIDE_SUM));
  });
}
