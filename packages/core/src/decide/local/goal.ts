import { ALERT_CLOSED, type PastStep } from "../decider.ts";

export type Intent =
  "use" | "click" | "type" | "search" | "enter" | "check" | "uncheck" | "submit" | "down" | "up" | "wait";

/** One step of a goal. */
export interface Clause {
  intent: Intent;
  /** The words that name its target. */
  words: string;
  /** What it has in quotes. */
  quotes?: string[];
}

const QUOTE = /"[^"]*"|“[^”]*”|「[^」]*」|(?<!\w)'[^']*'(?!\w)/g;
const VERB = "open|click|press|tap|go|follow|choose|select|set|type|enter|fill|tick|check|uncheck|search|submit|scroll";
const BREAK = new RegExp(
  `[,;.]? (?:and )?(?:then|after that),? |; |(?:,? and|[,.]) (?=(?:${VERB})\\b)|[，,；]?(?:然后|接着)|[，；]再?|` +
    "(?<=[가-힣]),? (?:그리고|그 ?다음에?) |(?<=[한른연] )(?:다음|후|뒤)에?,? |(?<=하고|열고|누르고),? ",
  "gi",
);

/** The first rule that a clause matches gives its intent. */
const INTENTS: [Intent, RegExp][] = [
  ["down", /^scroll(?: the page)?(?: down\b.*)?$|^向下滚动|아래로 스크롤/i],
  ["up", /^scroll(?: the page| back)? up\b|^向上滚动|위로 스크롤/i],
  ["wait", /^wait\b|^等待|기다/i],
  ["enter", /^(?:press|hit) (?:the )?(?:enter|return)\b|回车|엔터/i],
  ["submit", /^(?:submit|send)(?: (?:it|th(?:e|is)(?: \S+)? form))?$|^提交(?:表单)?$|^(?:양식을? )?제출\S*$/i],
  ["search", /^(?:search(?: \S+){0,3} for|look up) |^search ["“']|^搜索.|. 검색(?:해|하)/i],
  ["type", /^(?:type|enter|fill|write|put)\b|输入|填写|입력/i],
  ["uncheck", /^(?:uncheck|untick|turn off|switch off|disable)\b|取消勾选|체크 ?해제/i],
  ["check", /^(?:check(?![ -]out)|tick|turn on|switch on|enable)\b|勾选|체크/i],
  ["click", /^(?:click|press|tap|open|follow)\b|点击|打开|클릭|열어/i],
];

/** What is typed says nothing of where: `Type "Ada" in Name` is about Name. A quote that follows "in" is the field. */
function fieldWords(text: string): string {
  const [, field] = /^(?:type|enter|write|put) .+ in(?:to)? (.+)$/i.exec(text) ?? /^fill (.+?) with /i.exec(text) ?? [];
  return (
    field ??
    /在(.+?)[中里]?(?:输入|填写)/.exec(text)?.[1] ??
    /^(.+?)에 .*입력/.exec(text)?.[1] ??
    text.replace(QUOTE, " ")
  );
}

function clausesIn(sentence: string): Clause[] {
  const text = sentence.trim().replace(/^(?:please|first,?|now|finally,?) |^请|^先|[.!。]+$/gi, "");
  const intent = INTENTS.find(([, pattern]) => pattern.test(text))?.[0] ?? "use";
  const quotes = text.match(QUOTE)?.map((quote) => quote.slice(1, -1));
  if (intent === "search")
    return [
      { intent, words: "", quotes },
      { intent: "enter", words: "" },
    ];
  if (intent === "enter") return [{ intent, words: / in (.+)$/i.exec(text)?.[1] ?? "" }];
  return text ? [{ intent, words: intent === "type" ? fieldWords(text) : text, quotes }] : [];
}

/** "Open Docs, then click SELECT" has two clauses. Nothing inside quotes ends one. */
function clausesOf(goal: string): Clause[] {
  const outsideQuotes = goal.replace(QUOTE, (quote) => "_".repeat(quote.length));
  const sentences: string[] = [];
  let start = 0;
  for (const { index, 0: joint } of outsideQuotes.matchAll(BREAK)) {
    sentences.push(goal.slice(start, index));
    start = index + joint.length;
  }
  const clauses = [...sentences, goal.slice(start)].flatMap(clausesIn);
  return clauses.filter(({ intent }, at) => intent !== "enter" || clauses[at - 1]?.intent !== "enter");
}

const BY_OPERATION: Record<string, Intent> = { SCROLL_DOWN: "down", SCROLL_UP: "up", WAIT: "wait" };

export function isEntry({ operation, value }: PastStep): boolean {
  return value !== undefined || operation === "TYPE_TEXT";
}

/** Whether a step did what a clause asks. Entering a value beside a clause about something else does not. */
function fulfils(step: PastStep, { intent, words }: Clause, names: (label: string) => boolean): boolean {
  if (step.operation === ALERT_CLOSED) return /\b(?:alert|dialog)\b|\bok$/i.test(words);
  const moving = BY_OPERATION[step.operation];
  if (moving || Object.values(BY_OPERATION).includes(intent)) return moving === intent;
  if (intent === "type" || intent === "search") return isEntry(step);
  return !isEntry(step) || (intent === "use" && names(step.target ?? ""));
}

/** How the label of a button that sends a form begins. */
export const SUBMIT =
  /^(?:submit|send|save|continue|next|finish|done|sign ?(?:in|up)|log ?in|register|create)\b|^(?:提交|保存|下一步|제출|저장|다음)/i;

function sendsForm({ intent, words }: Clause): boolean {
  return intent === "submit" || SUBMIT.test(words.replace(/^(?:click|press|tap)(?: on)?(?: the)? /i, ""));
}

/** The clauses that the steps so far have not dealt with. */
export function remaining(
  goal: string,
  history: PastStep[],
  names: (clause: Clause, label: string) => boolean,
): Clause[] {
  const clauses = clausesOf(goal);
  let done = 0;
  let enteredSince = false;
  for (const step of history) {
    const clause = clauses[done];
    enteredSince = !clause && isEntry(step);
    if (clause && fulfils(step, clause, (label) => names(clause, label))) done++;
  }
  // Values that were entered after sending a form are what it lacked, or a wizard's next page. It needs sending again.
  return enteredSince ? clauses.slice(-1).filter(sendsForm) : clauses.slice(done);
}
