// Jev's protocol: `POST /v1/systemone` takes a state and typed questions, and answers each with probabilities.

/** Instructions or a description. */
export type Content = string | object | null;

export interface ChoiceQuestion {
  type: "choice";
  instructions?: Content;
  /** The options, by key. The model reads the keys too. */
  criteria: Record<string, Content>;
}

/** A yes/no question. */
export interface NoulQuestion {
  type: "noul";
  instructions?: Content;
  criteria?: { true?: Content; false?: Content };
}

export interface ScoreQuestion {
  type: "score";
  instructions?: Content;
  /** The levels, lowest first. */
  criteria: Content[];
}

export type Question = ChoiceQuestion | NoulQuestion | ScoreQuestion;
export type Questions = Record<string, Question>;

export interface ChoiceAnswer {
  type: "choice";
  choice: string;
  confidence: number;
  probabilities: Record<string, number>;
}

export interface NoulAnswer {
  type: "noul";
  /** The probability of yes. */
  noul: number;
}

export interface ScoreAnswer {
  type: "score";
  score: number;
  confidence: number;
  legend?: unknown;
  probabilities: Record<string, number>;
}

export type Answer = ChoiceAnswer | NoulAnswer | ScoreAnswer;
export type AnswerTo<Q extends Question> = Extract<Answer, { type: Q["type"] }>;

export interface JevRequest<Q extends Questions = Questions> {
  state: string | object;
  questions: Q;
}

export interface Usage {
  requests: number;
  input_tokens: number;
  output_tokens: number;
  cost_usd: number;
}

export interface JevReply<Q extends Questions = Questions> {
  model: string;
  answers: { [Id in keyof Q]: AnswerTo<Q[Id]> };
  usage: Usage;
  /** The request's body, exactly as it went out. */
  sent: string;
}

export interface JevClient {
  /** Masks credentials in the request, sends it, and gives a valid answer to every question or throws. */
  ask<Q extends Questions>(request: JevRequest<Q>, signal?: AbortSignal): Promise<JevReply<Q>>;
}
