import { clip, oneLine } from "../text/clip.ts";
import type { Answer, Judgment, Spent } from "./answers.ts";

const PASSAGE_LENGTH = 1200;

function renderPassage(passage: Answer["passage"], length: number): string[] {
  if (!passage) return [];
  const { id, heading, text, probability } = passage;
  const place = [id, heading && JSON.stringify(oneLine(heading)), probability !== undefined && `p=${probability}`];
  return [`  ${place.filter(Boolean).join(" ")}: ${JSON.stringify(clip(oneLine(text), length))}`];
}

function renderAnswer(answer: Answer): string[] {
  const { ask, intent, id, verdict, probability, probabilities = {}, score, reason, cached, partial } = answer;
  const shares = Object.entries(probabilities).filter(([, share]) => share > 0);
  const parts = [
    `${intent} ${id ?? `#${ask}`}: ${verdict}`,
    probability !== undefined && `p=${probability}`,
    verdict === "unsure" && shares.map(([name, share]) => `${name}=${share}`).join(" "),
    score !== undefined && `score=${score}`,
    cached && "(cached)",
    partial && "(from part of the text)",
    reason,
  ];
  return [
    oneLine(parts.filter(Boolean).join(" ")),
    ...renderPassage(answer.passage, PASSAGE_LENGTH),
    ...renderPassage(answer.runner_up, verdict === "unsure" ? PASSAGE_LENGTH : 100),
  ];
}

export function renderJudgment({ answers, seen }: Judgment): string {
  const lines = answers.flatMap(renderAnswer);
  if (seen && seen.passages > 0) {
    const under = seen.headings.length > 0 ? `, under ${JSON.stringify(seen.headings.map(oneLine))}` : "";
    lines.push(`Seen: ${seen.characters} of ${seen.total_characters} characters${under}.`);
  }
  return lines.join("\n");
}

export function renderSpent({ provider, model, calls, usage }: Spent): string {
  return `Provider: ${provider}${model ? ` (${oneLine(model)})` : ""}. Calls: ${calls}. Input tokens: ${usage.input_tokens}.`;
}
