const NUMBER = "\\d[\\d,.]{0,20}";
const AMOUNT = new RegExp(
  `(?:\\p{Sc}|\\b(?:USD|EUR|GBP|KRW|CNY|RMB)) ?${NUMBER}|${NUMBER} ?(?:\\p{Sc}|원|元|(?:USD|EUR|GBP|KRW|CNY|RMB)\\b)`,
  "gu",
);

/** The sums of money that a text names. */
export function amountsIn(text: string): string[] {
  return text.match(AMOUNT) ?? [];
}
