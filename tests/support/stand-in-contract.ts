// What the service accepts, written from its published contract. Nothing here comes from the product, so that a
// mistake in the product's own checks or token meter shows.

const ONE_QUESTION = 32_000;
const ALL_QUESTIONS = 64_000;

export const textOf = (content) => (typeof content === "string" ? content : content ? JSON.stringify(content) : "");

function meter(content) {
  const dense = textOf(content).replace(/\s/g, "");
  const others = dense.replace(/[A-Za-z]/g, "");
  return (dense.length - others.length) / 4 + [...others].length;
}

function questionTokens({ instructions, criteria }) {
  const options = Object.entries(criteria ?? {}).map(([key, text]) => 8 + meter(key) + meter(text));
  return options.reduce((sum, tokens) => sum + tokens, 10 + meter(instructions));
}

/** The tokens that a request is billed, and whether they are too many. */
export function measure({ state, questions }, scale = 1) {
  const shared = 260 + meter(state);
  const each = Object.values(questions).map(questionTokens);
  const tokens = Math.round(each.reduce((sum, own) => sum + own, shared));
  return {
    tokens,
    tooMany: tokens * scale > ALL_QUESTIONS || each.some((own) => (shared + own) * scale > ONE_QUESTION),
  };
}

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isContent = (value) => value === undefined || typeof value === "string" || typeof value === "object";

function questionFault(question) {
  if (!isRecord(question)) return "a question must be an object";
  const { type, instructions, criteria, ...unknown } = question;
  // The service drops these silently, which would hide a mistake.
  if (Object.keys(unknown).length > 0) return `unknown field ${Object.keys(unknown)}`;
  if (![instructions, ...Object.values(criteria ?? {})].every(isContent)) return "a description must be text or JSON";
  const count = Object.keys(criteria ?? {}).length;
  if (type === "choice") return isRecord(criteria) && count >= 1 && count <= 255 ? "" : "a choice has 1 to 255 options";
  if (type === "score") return Array.isArray(criteria) && count >= 2 && count <= 10 ? "" : "a score has 2 to 10 levels";
  if (type !== "noul") return "unknown type";
  if (Object.keys(criteria ?? {}).some((key) => key !== "true" && key !== "false"))
    return "criteria are true and false";
  return instructions || count > 0 ? "" : "a noul needs instructions or criteria";
}

/** Why the service would answer 422, or nothing. */
export function requestFault(body) {
  if (!isRecord(body)) return "the body must be a JSON object";
  const { model, state, questions, ...unknown } = body;
  if (Object.keys(unknown).length > 0) return `unknown field ${Object.keys(unknown)}`;
  if (typeof model !== "string" || model === "") return "model is required";
  if (state === undefined || state === null || !isContent(state)) return "state must be a string, object or array";
  if (!isRecord(questions) || Object.keys(questions).length === 0) return "questions are required";
  return Object.values(questions).map(questionFault).find(Boolean);
}

export function hasLoneSurrogate(value) {
  if (typeof value === "string") return !value.isWellFormed();
  return typeof value === "object" && value !== null && Object.entries(value).flat().some(hasLoneSurrogate);
}

/** Probabilities on the 0.01 grid, in reversed key order. What `chosen` leaves goes to the other options in turn. */
function distribution(keys, chosen, p) {
  const hundredths = new Map(keys.map((key) => [key, 0]));
  const others = keys.filter((key) => key !== chosen);
  const own = Math.max(Math.round(p * 100), Math.ceil(100 / keys.length));
  hundredths.set(chosen, own);
  for (let left = 0; left < 100 - own; left++) {
    const key = others[left % others.length];
    hundredths.set(key, hundredths.get(key) + 1);
  }
  const confidence = keys.length === 1 ? 1 : Math.round((own * keys.length - 100) / (keys.length - 1)) / 100;
  return { confidence, probabilities: Object.fromEntries([...hundredths].reverse().map(([key, n]) => [key, n / 100])) };
}

/** The service's form of what a script answered. */
export function answerIn({ type, criteria }, scripted) {
  if (scripted?.raw) return scripted.raw;
  if (type === "noul") return { type, noul: scripted ?? 0.02 };
  const keys = Object.keys(criteria);
  const { choice = scripted, p = 0.98 } = isRecord(scripted) ? scripted : {};
  if (type === "score")
    return { type, score: choice ?? 0, legend: { ...criteria }, ...distribution(keys, String(choice ?? 0), p) };
  const key = choice ?? ["PONG", "none", "abstain", "BLOCKED"].find((usual) => keys.includes(usual)) ?? keys[0];
  return { type, choice: key, ...distribution(keys, key, p) };
}
