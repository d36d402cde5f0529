import type { ChoiceAnswer, JevClient, JevRequest, Questions } from "../jev/questions.ts";
import { fits, MAX_OPTIONS } from "../jev/tokens.ts";
import { choiceAmong, type Options, type Outcome, outcomeOf, type Part } from "../jev/tournament.ts";
import { clip } from "../text/clip.ts";
import type { Operation, Row, Situation } from "./decider.ts";
import { optionsOf } from "./dropdown.ts";
import { fieldsOf, needsTarget, possibleOperations, supports } from "./offer.ts";
import { fieldOptions, IRREVERSIBLE, operationQuestion, targetOptions } from "./questions.ts";
import { keyFor, nameOf, stateOf } from "./state.ts";

export interface Votes {
  operation: Operation;
  operationAnswer: ChoiceAnswer;
  /** Among the targets of the operation, if it takes one. */
  target?: Outcome<Row>;
  /** Among the options of the dropdown that is the target, if they were asked about. */
  option?: Outcome<string>;
  /** For each value, if they were asked about. */
  fields?: Outcome<Row>[];
  irreversible?: number;
}

/** While a page's dropdowns have this few options in all, they are asked about in the decision's own request. */
const OPTIONS_ASKED_AHEAD = 40;

export function dropdownOptions(dropdown: Row): Options<string> {
  const options = optionsOf(dropdown);
  const places = new Map(options.map((option, place) => [option, `o${place + 1}`]));
  return {
    options,
    key: (option) => places.get(option) ?? "",
    describe: (option) => clip(option, 160),
    instructions: `What does the goal want chosen in ${nameOf(dropdown)}?`,
  };
}

function optionId({ ref, index }: Row): string {
  return `option_${keyFor(ref, index)}`;
}

/** The one request of a decision: the operation, a target for each operation, and a field for each value. */
export class Ballot {
  readonly #request: JevRequest;
  readonly #operations: Operation[];
  readonly #targets = new Map<string, Options<Row>>();
  readonly #dropdowns = new Map<string, Options<string>>();
  readonly #values = new Map<string, Options<Row>>();

  constructor(situation: Situation, rows: Row[], part: Part) {
    this.#operations = possibleOperations(situation, rows);
    for (const operation of this.#operations.filter(needsTarget)) {
      const able = rows.filter((row) => supports(row, operation));
      this.#targets.set(operation, targetOptions(operation, able));
    }
    const dropdowns = this.#targets.get("SELECT")?.options ?? [];
    if (dropdowns.flatMap(optionsOf).length <= OPTIONS_ASKED_AHEAD)
      for (const dropdown of dropdowns) this.#dropdowns.set(optionId(dropdown), dropdownOptions(dropdown));

    const questions: Questions = { operation: operationQuestion(this.#operations) };
    for (const [id, options] of this.#targets) questions[id] = choiceAmong(options);
    for (const [id, options] of this.#dropdowns) questions[id] = choiceAmong(options);
    if (situation.askIrreversible) questions.irreversible = IRREVERSIBLE;
    this.#request = { state: stateOf(situation, rows, part), questions };
    this.#addValues(situation);
  }

  /** Adds the values' questions, unless they would make the request too long. */
  #addValues(situation: Situation): void {
    const fields = fieldsOf(situation);
    if (fields.length === 0 || fields.length > MAX_OPTIONS) return;
    const values = (situation.values ?? []).map(
      (name, place) => [`value${place}`, fieldOptions(name, fields)] as const,
    );
    const { state, questions } = this.#request;
    const added = Object.fromEntries(values.map(([id, options]) => [id, choiceAmong(options)]));
    if (values.length === 0 || !fits({ state, questions: { ...questions, ...added } })) return;
    Object.assign(questions, added);
    for (const [id, options] of values) this.#values.set(id, options);
  }

  get fits(): boolean {
    return fits(this.#request);
  }

  async cast(jev: JevClient, signal: AbortSignal | undefined): Promise<Votes> {
    const { answers } = await jev.ask(this.#request, signal);
    // The client has checked that each answer is of its question's type, and was offered.
    const chosen = (id: string): ChoiceAnswer => answers[id] as ChoiceAnswer;
    const outcome = <T>(asked: Map<string, Options<T>>, id: string): Outcome<T> | undefined => {
      const options = asked.get(id);
      return options && outcomeOf(options, chosen(id));
    };
    const operationAnswer = chosen("operation");
    const operation = this.#operations.find((offered) => offered === operationAnswer.choice) ?? "BLOCKED";
    const target = outcome(this.#targets, operation);
    const fields = [...this.#values].map(([id, options]) => outcomeOf(options, chosen(id)));
    return {
      operation,
      operationAnswer,
      target,
      option: target?.winner && outcome(this.#dropdowns, optionId(target.winner)),
      fields: fields.length > 0 ? fields : undefined,
      irreversible: answers.irreversible?.type === "noul" ? answers.irreversible.noul : undefined,
    };
  }
}
