import { CLOSE, type Mark, type Token } from "../../../../packages/core/src/read/marks.ts";
import { REDACTED } from "../../../../packages/core/src/table/redact.ts";
import { noteSecrets, redact, tidy } from "../dom/secrets.ts";

const LABEL_LENGTH = 300;

/** Where a line's offsets, asked in order, lie once it is redacted. One inside a secret moves past its stand-in. */
function alignment(before: string, after: string): (offset: number) => number {
  let [from, to] = [0, 0];
  const kept = after.split(REDACTED).map((text, at, { length: count }) => {
    const found = at === count - 1 ? before.length - text.length : before.indexOf(text, from);
    const stretch = { from: at === 0 ? 0 : Math.max(from, found), to, length: text.length };
    // A secret has at least one character.
    from = stretch.from + text.length + 1;
    to += text.length + REDACTED.length;
    return stretch;
  });
  let passed = 0;
  return (offset) => {
    let next = kept[passed];
    while (next && offset > next.from + next.length) next = kept[++passed];
    return next ? next.to + Math.max(0, offset - next.from) : after.length;
  };
}

/** Puts the redacted form of some texts, taken as one, in their place. A secret's stand-in goes where it began. */
function replace(tokens: Token[], places: number[], before: string, after: string): void {
  // Where no secret crosses an element's edge, each text stays in its own element.
  const singly = places.map((place) => redact(tokens[place] as string));
  if (singly.join("") === after) {
    for (const [at, place] of places.entries()) tokens[place] = singly[at] ?? "";
    return;
  }
  const movedTo = alignment(before, after);
  let [end, cut] = [0, 0];
  for (const place of places) {
    end += (tokens[place] as string).length;
    const start = cut;
    cut = end === before.length ? after.length : movedTo(end);
    tokens[place] = after.slice(start, cut);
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
