// Scripts for the stand-in. A script is `(question, request) => answer`. A question is `{id, type, instructions,
// criteria, options: [key, text][]}` and a request `{state, questions, text}`. An answer is an option's key,
// `{choice, p}`, a number for a yes/no or a score, `{raw}` for an answer sent as it is, or undefined for the default:
// `PONG`, `none` or `BLOCKED` where offered, and "no".

/** The key of the first option that has `label`: a RegExp over its text, or exactly its key, text or quoted label. */
export function keyOf({ options }, label) {
  const matches = ([key, text]) => {
    if (label instanceof RegExp) return label.test(text);
    return key === label || text === label || /^\S* ?("(?:[^"\\]|\\.)*")/.exec(text)?.[1] === JSON.stringify(label);
  };
  return options.find(matches)?.[0];
}

const answer = (choice, p) => (choice === undefined ? undefined : { choice, p });

/** Picks the option in any choice question that offers it. */
export function pick(label, { p } = {}) {
  return (question) => (question.type === "choice" ? answer(keyOf(question, label), p) : undefined);
}

export function operation(name, { p } = {}) {
  return (question) => (question.id === "operation" ? answer(keyOf(question, name), p) : undefined);
}

/** The operation, and its target wherever that is offered: beside the operation, or in a tournament. */
function step(name) {
  return (label, options = {}) => {
    const target = (question) => ([name, "pick"].includes(question.id) ? pick(label, options)(question) : undefined);
    return Object.assign(all(operation(name, options), target), { target });
  };
}

export const click = step("CLICK");
export const typeInto = step("TYPE_TEXT");
export const selectIn = step("SELECT");
export const pressEnter = step("PRESS_ENTER");

/** Gives each named value the field with that label. */
export function fields(labels, options = {}) {
  return (question) => {
    const name = Object.keys(labels).find((known) => String(question.instructions).includes(`"${known}"`));
    return question.id.startsWith("value") && name ? pick(labels[name], options)(question) : undefined;
  };
}

export const irreversible = (p) => (question) => (question.id === "irreversible" ? p : undefined);
export const yes = (p) => (question) => (question.type === "noul" ? p : undefined);

/** The first script that answers a question. */
export function all(...scripts) {
  return (question, request) => scripts.reduce((found, script) => found ?? script(question, request), undefined);
}

/** The first of these steps whose target the request offers, or else the last. */
export function firstOffered(...steps) {
  return (question, request) => {
    const asked = Object.entries(request.questions).map(([id, { type, criteria }]) => ({
      id,
      type,
      options: Object.entries(criteria ?? {}),
    }));
    const offered = steps.find(({ target }) => !target || asked.some((other) => target(other)));
    return (offered ?? steps.at(-1))(question, request);
  };
}

/** The script of the first route `[RegExp or text, script]` that the request's state matches. */
export function byPage(routes) {
  return (question, request) => {
    const matches = ([page]) => (page instanceof RegExp ? page.test(request.text) : request.text.includes(page));
    return routes.find(matches)?.[1](question, request);
  };
}

/** One script for each request, in order. The last one stays. */
export function inTurn(...scripts) {
  const seen = [];
  return (question, request) => {
    if (!seen.includes(request)) seen.push(request);
    return scripts[Math.min(seen.indexOf(request), scripts.length - 1)](question, request);
  };
}

/** Any valid answer, mostly with high confidence, the same for the same seed. */
export function random(seed) {
  let state = seed >>> 0;
  const next = () => {
    state = (state + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
  return ({ type, options }) => {
    if (type === "noul") return Math.round(next() * 100) / 100;
    const place = Math.floor(next() * options.length);
    if (options.some(([key]) => key === "PONG")) return "PONG";
    return { choice: type === "score" ? place : options[place][0], p: 1 - next() ** 4 / 2 };
  };
}
