import type { JevClient, JevReply, JevRequest, Question, Questions } from "../jev/questions.ts";
import { fits, questionTokens, REQUEST_BUDGET, requestTokens } from "../jev/tokens.ts";
import { JevtabError } from "../protocol/errors.ts";
import type { Finding } from "./answers.ts";
import { isUnanswered } from "./budget.ts";
import type { Inquiry } from "./inquiries.ts";
import type { Shown } from "./source.ts";

interface Posed {
  inquiry: Inquiry;
  questions: [id: string, question: Question][];
}

/** Splits the inquiries into as few requests as hold them. The questions of one inquiry always travel together. */
function batchesOf(posed: Posed[], room: number): Posed[][] {
  const batches: Posed[][] = [];
  let left = 0;
  for (const one of posed) {
    const tokens = one.questions.reduce((sum, [, question]) => sum + questionTokens(question), 0);
    if (tokens > left) {
      batches.push([]);
      left = room;
    }
    batches.at(-1)?.push(one);
    left -= tokens;
  }
  return batches;
}

/** Jev's reply, or why there is none. */
export async function replyTo<Q extends Questions>(
  jev: JevClient,
  request: JevRequest<Q>,
): Promise<JevReply<Q> | JevtabError> {
  if (!fits(request)) return new JevtabError("model_too_many_tokens", "The text is more than Jev can take at once.");
  try {
    return await jev.ask(request);
  } catch (thrown) {
    if (isUnanswered(thrown)) return thrown;
    throw thrown;
  }
}

/** Puts inquiries to Jev about one state. */
export async function askRound(
  jev: JevClient,
  state: object,
  shown: Shown,
  inquiries: Inquiry[],
): Promise<Map<Inquiry, Finding | JevtabError>> {
  const posed = inquiries.map(
    (inquiry, place): Posed => ({
      inquiry,
      questions: inquiry.questions(shown).map((question, twin) => [`q${place}_${twin}`, question]),
    }),
  );
  const outcomes = new Map<Inquiry, Finding | JevtabError>();
  const batches = batchesOf(posed, REQUEST_BUDGET - requestTokens({ state, questions: {} }));
  await Promise.all(
    batches.map(async (batch) => {
      const questions = Object.fromEntries(batch.flatMap((one) => one.questions));
      const reply = await replyTo(jev, { state, questions });
      for (const { inquiry, questions } of batch) {
        outcomes.set(
          inquiry,
          reply instanceof JevtabError
            ? reply
            : inquiry.read(questions.map(([id]) => reply.answers[id]) as never, shown),
        );
      }
    }),
  );
  return outcomes;
}
