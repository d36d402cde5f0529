import { CLOSE, type Mark, type Token } from "../../../../packages/core/src/read/marks.ts";
import { noteSecrets, redact, tidy } from "../dom/secrets.ts";

const LABEL_LENGTH = 300;

/** Puts the redacted form of some texts, taken as one, in their place. The texts around the change stay as they are. */
function replace(tokens: Token[], places: number[], before: string, after: string): void {
  // Where no secret crosses an element's edge, each text stays in its own element.
  const singly = places.map((place) => redact(tokens[place] as string));
  if (singly.join("") === after) {
    for (const [at, place] of places.entries()) tokens[place] = singly[at] ?? "";
    return;
  }
  let [head, tail] = [0, 0];
  while (before[head] === after[head]) head++;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  let middle = after.slice(head, after.length - tail);
  let start = 0;
  for (const place of places) {
    const text = tokens[place] as string;
    const reaches = start + text.length > head || place === places.at(-1);
    tokens[place] =
      text.slice(0, Math.max(0, head - start)) +
      (reaches ? middle : "") +
      text.slice(Math.max(0, before.length - tail - start));
    if (reaches) middle = "";
    start += text.length;
  }
}

function redactMark(mark: Mark): void {
  if (mark.href) mark.href = redact(mark.href);
  if (mark.label) mark.label = tidy(mark.label, LABEL_LENGTH) || undefined;
  if (mark.field) mark.field = tidy(mark.field, LABEL_LENGTH);
  if (mark.key) mark.key = redact(mark.key);
}

/** Redacts line by line, since a secret, or the words that show it to be one, may be spread over several elements. */
export function redactTokens(tokens: Token[]): Token[] {
  noteSecrets();
  const open: Mark[] = [];
  let places: number[] = [];
  let line = "";
  const endLine = (): void => {
    const redacted = line && redact(line);
    if (redacted !== line) replace(tokens, places, line, redacted);
    places = [];
    line = "";
  };
  tokens.forEach((token, place) => {
    if (typeof token === "string") {
      places.push(place);
      line += token;
      return;
    }
    if (token !== CLOSE) {
      open.push(token);
      redactMark(token);
    }
    if ((token === CLOSE ? open.pop() : token)?.block && line) endLine();
  });
  endLine();
  return tokens;
}
