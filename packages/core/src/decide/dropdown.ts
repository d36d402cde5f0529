import { fold } from "../text/rank.ts";
import type { Choosing, Row } from "./decider.ts";

function folded(text: string): string {
  return fold(text).replace(/\s|(?<!\d)[.,'’()-](?!\d)/g, "");
}

/** The option that the text names: exactly, or else apart from case, accents and punctuation. */
export function matchOption(options: string[], text: string): string | undefined {
  if (options.includes(text)) return text;
  const wanted = folded(text);
  const matches = options.filter((option) => folded(option) === wanted);
  return wanted && matches.length === 1 ? matches[0] : undefined;
}

export function optionsOf({ options = [] }: Pick<Row, "options">): string[] {
  return [...new Set(options)].filter((option) => option.trim() !== "");
}

/** Asks which of a dropdown's options stands for the wanted text. */
export function optionChoosing(field: Pick<Row, "label" | "options">, wanted: string): Choosing {
  return {
    goal: `Choose ${JSON.stringify(wanted)}`,
    state: { dropdown: field.label },
    options: optionsOf(field).map((option) => ({ id: option, description: option })),
  };
}
