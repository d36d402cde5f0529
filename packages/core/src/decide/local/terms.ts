import { tokenize } from "../../text/rank.ts";

/** Spellings and near-synonyms that name the same control. The first of each row stands for the rest. */
const SAME: [string, RegExp][] = [
  ["signin", /\b(?:sign|log)[ -]?(?:me )?(?:in|on)(?:to)?\b|登[录入陆]|로그인/g],
  ["signout", /\b(?:sign|log)[ -]?(?:me )?(?:out|off)\b|退出登录|登出|로그아웃/g],
  ["signup", /\bsign[ -]?(?:me )?up\b|\bregist(?:er|ration)\b|\bcreate (?:an? )?(?:new )?account\b/g],
  ["email", /\be-?mail(?: address)?\b/g],
  ["phone", /\b(?:tele)?phone(?: number)?\b|\btel\b/g],
  ["postcode", /\b(?:zip|post(?:al)?) ?code\b|\bzip\b/g],
  ["last name", /\bsurname\b|\bfamily name\b|\blastname\b/g],
  ["first name", /\bgiven name\b|\bforename\b|\bfirstname\b/g],
  ["username", /\buser name\b/g],
  ["checkout", /\bcheck[ -]out\b/g],
  ["cart", /\b(?:shopping )?(?:cart|basket)\b/g],
  ["docs", /\bdocumentation\b/g],
  ["settings", /\bpreferences\b/g],
  ["delete", /\bremove\b/g],
  ["previous", /\bprev\b/g],
  ["home", /\bhomepage\b/g],
  ["quickstart", /\bquick[ -]start\b/g],
];

const GRAMMAR = new Set(
  tokenize(
    "a an the of to for in on at by with from and or my our your me us i it its this that is are be as into under inside s",
  ),
);

/** Korean particles and verb endings, after a stem of two syllables or more. */
const KOREAN_ENDING =
  /(?<=[가-힣]{2}|[a-z\d])(?:에서|으로|[을를은는의에와과]|(?<![경통진])로|하기|하세요|합니다|해 ?(?:줘|주세요)?)(?![가-힣])/g;

/** Word forms share a stem: "shipping", "shipped" and "ship"; "installation" and "install". */
function stem(word: string): string {
  if (!/^[a-z]{4,}$/.test(word)) return word;
  const base = word.replace(/(?<=[a-z]{3})(?:ing|ed)$|(?<=[a-z]{5})(?:ation|ion|ate|ment)$/, "");
  return base.replace(/e$/, "").replace(/([^aeiou])\1$/, "$1");
}

/** Lower case with one spelling for each of the phrases above. `firstName` and `first_name` are two words. */
function plain(text: string): string {
  const spaced = text
    .replace(/(?<=[a-z]{2})(?=[A-Z][a-z])|_/g, " ")
    .normalize("NFKC")
    .toLowerCase();
  return SAME.reduce((said, [word, others]) => said.replace(others, ` ${word} `), spaced);
}

/** The words of a text that carry its meaning, as stems. Chinese and Korean come as pairs of characters. */
export function termsOf(text: string): string[] {
  const words = tokenize(plain(text).replace(KOREAN_ENDING, " "));
  const meant = words.filter((word) => !GRAMMAR.has(word));
  // "From", "To" and an index's "A" are whole labels.
  return meant.length > 0 ? meant.map(stem) : words.slice(-1).filter((word) => word !== "the");
}

export function isCjk(term: string): boolean {
  return /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(term);
}
