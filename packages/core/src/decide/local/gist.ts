import { termsOf } from "./terms.ts";

/** A clause's terms, sorted by what they ask of a label. */
export interface Gist {
  /** Those that must be found on or around the target. */
  wanted: string[];
  /** The verb, and words for a kind of thing. A label may have them, but need not. */
  optional: string[];
  said: Set<string>;
  /** The first word of a clause that starts with no known verb, and so may be one, as in "Email Ada". */
  verb?: string;
}

const WISH = "how (?:do|can) i|how to|i(?:'d| would)? (?:want|need|like) to|where (?:is|are)|(?:can|could) you";
const VERB =
  "(?:go|navigate|switch|take me|jump)(?: back)? to|(?:read|learn) about|(?:click|tap)(?: on)?|fill(?: in| out)?|" +
  "(?:turn|switch) o(?:n|ff)|(?:un)?(?:check(?! out)|tick)|open|press|hit|follow|visit|view|show(?: me)?|see|read|" +
  "find|list|choose|select|pick|set|use|type|enter|toggle|expand";
/** How a clause starts. Only there is "select" or "open" a verb: later it is part of a name. */
const LEAD = new RegExp(`^(?:(?:${WISH}) )?(?:(?:${VERB})(?: |$))?(?:the \\w+ (?:about|called|named|titled) )?`, "i");

const KIND = new RegExp(
  "\\b(?:page|link|button|tab|field|box|checkbox|dropdown|option|item|section|row|entry|form|please)\\b|" +
    "请|帮我|我的|我要|打开|点击|进入|前往|查看|选择|勾选|切换到|页面|链接|按钮|选项|输入框|[的把将去到]|" +
    "(?:페이지|버튼|링크|메뉴|입력란|클릭|선택|이동|체크|열어|열기|열고|눌러|누르|보여|보기|주세요|가줘|가기)\\S*|(?:^| )[줘내](?= |$)",
  "gi",
);

function pointedIn(words: string): string[] {
  return termsOf(words.trim().replace(LEAD, "").replace(KIND, " "));
}

/** Whether the words only say "the field" or "type". */
export function namesNothing(words: string): boolean {
  return pointedIn(words).length === 0;
}

export function gistOf(words: string): Gist {
  const all = termsOf(words);
  const rest = termsOf(words.trim().replace(LEAD, ""));
  // "Open the Form page" is about Form, and "Open" alone about Open.
  const wanted = [pointedIn(words), rest.slice(0, 1), all].find((terms) => terms.length > 0) ?? [];
  const optional = all.filter((term) => !wanted.includes(term));
  const verb = /^[a-z]/i.test(words) && all[0] === wanted[0] ? wanted[0] : undefined;
  return { wanted, optional, said: new Set([...all, ...wanted]), verb };
}
