import type { ChoiceAnswer, NoulAnswer, Question, ScoreAnswer } from "../jev/questions.ts";
import { clip, oneLine } from "../text/clip.ts";
import type { Answer, Finding } from "./answers.ts";
import type { Ask } from "./asks.ts";
import type { Shown } from "./source.ts";
import { meanOf, type Option, rounded, twinChoices, type Vote } from "./twins.ts";

/** One thing that the caller wants to know: the questions that code writes for it, and how their answers read. */
export interface Inquiry {
  about: Pick<Answer, "ask" | "intent" | "id">;
  /** The same for the same question, whatever its id and place. */
  identity: string;
  /** The words by which passages are ranked for it. */
  words: string;
  /** It is about the source as a whole, so the opening counts as relevant. */
  general?: boolean;
  questions(shown: Shown): Question[];
  /** The client has checked that each answer is of its question's type. */
  read(answers: never, shown: Shown): Finding;
  /** The verdicts that other passages might change. */
  open?: string[];
}

type Unplaced = Omit<Inquiry, "about" | "identity">;
type Intent<Name> = Extract<Ask, { intent: Name }>;

const EXCERPT_LENGTH = 120;

const VERDICTS: Option[] = [
  ["holds", "The state shows that the claim is true."],
  ["contradicted", "The state shows that the claim is false."],
  ["not_addressed", "The state says nothing on the claim's subject."],
  ["cannot_tell", "The state touches the subject, but does not settle the claim."],
];

function agreed(keys: string[], one: Vote, other: Vote, nameOf = (key: string): string => key): Finding {
  const means = meanOf(keys, one, other);
  const probabilities = Object.fromEntries([...means].map(([key, mean]) => [nameOf(key), mean]));
  if (one.choice === other.choice) {
    return { verdict: nameOf(one.choice), probability: means.get(one.choice), probabilities };
  }
  const reason = `Jev chose "${nameOf(one.choice)}", but "${nameOf(other.choice)}" with the order reversed.`;
  return { verdict: "unsure", probabilities, reason };
}

function keysOf(options: Option[]): string[] {
  return options.map(([key]) => key);
}

function verify(claim: string): Unplaced {
  return {
    words: claim,
    open: ["not_addressed", "cannot_tell"],
    questions: () => [
      ...twinChoices({ question: "What does the state show about this claim?", claim }, VERDICTS),
      { type: "noul", instructions: { question: "Does the state show this to be true, exactly as stated?", claim } },
    ],
    read([one, other, { noul: exact }]: [ChoiceAnswer, ChoiceAnswer, NoulAnswer]) {
      const finding = { ...agreed(keysOf(VERDICTS), one, other), exact };
      const confirmed = exact >= 0.5;
      if (finding.verdict === "unsure" || confirmed === (finding.verdict === "holds")) return finding;
      const reason = `Jev chose "${finding.verdict}", but found the exact statement ${confirmed ? "true" : "not true"}.`;
      return { verdict: "unsure", probabilities: finding.probabilities, exact, reason };
    },
  };
}

function classify({ labels, question = "Which label fits the state best?" }: Intent<"classify">): Unplaced {
  const given: Option[] = Array.isArray(labels) ? labels.map((label) => [label, label]) : Object.entries(labels);
  const hasOther = given.some(([label]) => label.toLowerCase() === "other");
  const named: Option[] = hasOther ? given : [...given, ["other", "None of the other labels fits."]];
  // An object puts keys that look like integers first and in order, which would undo the twin's reversal.
  const keyed = new Map(named.map(([label]) => [/^\d+$/.test(label) ? `${label} ` : label, label]));
  const options = [...keyed.keys()].map((key, place): Option => [key, named[place]?.[1] ?? null]);
  return {
    words: `${question} ${given.flat().join(" ")}`,
    general: true,
    questions: () => twinChoices(question, options),
    read: ([one, other]: [ChoiceAnswer, ChoiceAnswer]) =>
      agreed(keysOf(options), one, other, (key) => keyed.get(key) ?? key),
  };
}

function rate({ question, levels }: Intent<"rate">): Unplaced {
  const last = levels.length - 1;
  const voteOf = ({ probabilities, score }: ScoreAnswer, ordered: string[]): Vote => {
    const shares = ordered.map((level, place) => ({ level, place, share: probabilities[place] ?? 0 }));
    const [best] = shares.toSorted(
      (a, b) => b.share - a.share || Math.abs(a.place - score) - Math.abs(b.place - score),
    );
    return {
      choice: best?.level ?? "",
      probabilities: Object.fromEntries(shares.map(({ level, share }) => [level, share])),
    };
  };
  return {
    words: question,
    general: true,
    questions: () =>
      [levels, levels.toReversed()].map((criteria) => ({ type: "score", instructions: question, criteria })),
    read: ([one, other]: [ScoreAnswer, ScoreAnswer]) => ({
      ...agreed(levels, voteOf(one, levels), voteOf(other, levels.toReversed())),
      score: rounded((one.score + last - other.score) / 2),
    }),
  };
}

function locate({ goal }: Intent<"locate">): Unplaced {
  return {
    words: goal,
    open: ["none"],
    questions: (shown) =>
      twinChoices({ question: "Which passage serves this goal best?", goal }, [
        ...[...shown].map(
          ([key, { heading, text }]): Option => [key, { heading, begins: clip(oneLine(text), EXCERPT_LENGTH) }],
        ),
        ["none", "No passage serves the goal."],
      ]),
    read([one, other]: [ChoiceAnswer, ChoiceAnswer], shown) {
      const means = meanOf([...shown.keys(), "none"], one, other);
      const chosen = (key: string): number => Number(key === one.choice) + Number(key === other.choice);
      const [passage, runner_up] = [...shown]
        .map(([key, passage]) => ({ key, passage, probability: means.get(key) ?? 0 }))
        .filter(({ key, probability }) => probability > 0 || chosen(key) > 0)
        .sort((a, b) => chosen(b.key) - chosen(a.key) || b.probability - a.probability)
        .map(({ passage, probability }) => ({ ...passage, probability }));
      if (one.choice !== other.choice) {
        return { verdict: "unsure", passage, runner_up, reason: "Jev chose otherwise with the order reversed." };
      }
      const probability = means.get(one.choice);
      return one.choice === "none"
        ? { verdict: "none", probability }
        : { verdict: "found", probability, passage, runner_up };
    },
  };
}

export function inquiriesOf(asks: Ask[]): Inquiry[] {
  return asks.flatMap((ask, place): Inquiry[] => {
    const about = { ask: place, intent: ask.intent };
    if (ask.intent === "verify") {
      return Object.entries(ask.claims).map(([id, claim]) => ({
        ...verify(claim),
        about: { ...about, id },
        identity: JSON.stringify(claim),
      }));
    }
    const inquiry = ask.intent === "classify" ? classify(ask) : ask.intent === "rate" ? rate(ask) : locate(ask);
    return [{ ...inquiry, about, identity: JSON.stringify(ask) }];
  });
}
