import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { answerIn, hasLoneSurrogate, measure, requestFault, textOf } from "./stand-in-contract.ts";

export * from "./stand-in-scripts.ts";

const json = (status, body, headers = {}) => ({ status, text: JSON.stringify(body), headers });
const typed = (status, error_type, headers = {}) => json(status, { detail: { error_type } }, headers);
const unprocessable = (msg, input) => json(422, { detail: [{ type: "value_error", loc: ["body"], msg, input }] });

/** The service's errors, and ways in which a network or a broken server fails. Each gives a reply or ends the exchange. */
const FAULTS = {
  too_many_tokens: () => typed(400, "max_tokens_exceeded"),
  surrogate: () => typed(400, "api_usage_error"),
  bad_request: () => json(400, { detail: "Unknown model" }),
  unprocessable: ({ body }) => unprocessable("Value error", body),
  wrong_key: () => typed(401, "authentication_error"),
  missing_key: () => typed(403, "authentication_error"),
  firewall: () => ({
    status: 403,
    text: "<!DOCTYPE html><title>Attention Required! | Cloudflare</title>",
    headers: { "content-type": "text/html", "cf-ray": "8f00000000000000-AMS" },
  }),
  no_credit: () => typed(402, "billing_error"),
  request_timeout: () => ({ status: 408, text: "" }),
  rate_limit: () => typed(429, "rate_limit_error", { "retry-after-ms": "20" }),
  server_error: () => ({ status: 500, text: "<html>Internal error</html>", headers: { "retry-after": "0" } }),
  overloaded: () => typed(529, "system_overloaded", { "retry-after-ms": "20" }),
  redirect: () => ({ status: 307, text: "", headers: { location: "/moved/v1/systemone" } }),
  huge: () => json(200, { padding: "x".repeat(20_000_000) }),
  not_json: () => ({ status: 200, text: "<html>Welcome</html>" }),
  not_offered: ({ body }) => {
    const invented = { type: "choice", choice: "invented", confidence: 1, probabilities: { invented: 1 } };
    const answers = Object.entries(body.questions).map(([id, question]) => [
      id,
      question.type === "choice" ? invented : answerIn(question, undefined),
    ]);
    return json(200, { model: "jev-1.14.0", answers: Object.fromEntries(answers), usage: {} });
  },
  hang: () => {},
  cut_body: (_, response) => void response.writeHead(200, { "content-length": 1000 }).write('{"model":'),
  reset: (_, response) => void response.socket.resetAndDestroy(),
};

function parseBody(bytes) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return undefined;
  }
}

/**
 * A stand-in for Jev on loopback. It holds requests to the service's contract and limits, and answers from a script
 * (see stand-in-scripts.ts). It shows what Jevtab sends and how it treats replies, and nothing about Jev's judgment.
 */
export async function startStandIn({ script = undefined, key = "apikey_standin_0123456789abcdef" } = {}) {
  const faults = [];
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    const { headers, method, url: path } = request;
    const entry = { path, headers, raw: bytes.toString(), body: parseBody(bytes), bytes: bytes.length, tokens: 0 };
    (method === "POST" ? standIn.requests : standIn.gets).push(entry);
    standIn.peak = Math.max(standIn.peak, ++standIn.open);
    response.on("close", () => standIn.open--);
    const reply = await (method === "POST" ? answer(entry, response) : listModels(entry));
    if (!reply) return;
    entry.status = reply.status;
    const id = `req_${standIn.requests.length}`;
    response.writeHead(reply.status, {
      "content-type": "application/json",
      "x-typesafe-request-id": id,
      ...reply.headers,
    });
    response.end(reply.text);
  });

  function refusal({ headers, path }, route) {
    if (!path.endsWith(route)) return json(404, { detail: "Not Found" });
    if (!headers.authorization) return FAULTS.missing_key();
    if (headers.authorization !== `Bearer ${standIn.key}`) return FAULTS.wrong_key();
    return headers["user-agent"] ? undefined : FAULTS.firewall();
  }

  function listModels(entry) {
    return refusal(entry, "/v1/models") ?? json(200, { models: [{ name: "jev-latest" }] });
  }

  async function answer(entry, response) {
    const { body, headers } = entry;
    const refused = refusal(entry, "/v1/systemone");
    if (refused) return refused;
    const fault = headers["content-type"]?.startsWith("application/json")
      ? requestFault(body)
      : "the body must be JSON";
    if (fault) return unprocessable(fault, body);
    if (hasLoneSurrogate(body)) return FAULTS.surrogate();
    const { tokens, tooMany } = measure(body, standIn.tokenScale);
    if (tooMany) return FAULTS.too_many_tokens();
    entry.tokens = tokens;

    const injected = faults.shift();
    if (standIn.delay) await (typeof standIn.delay === "function" ? standIn.delay(entry) : sleep(standIn.delay));
    if (injected) return injected(entry, response);
    const context = { ...body, text: textOf(body.state) };
    const answers = Object.entries(body.questions).map(([id, question]) => {
      const options = Object.entries(question.criteria ?? {}).map(([option, text]) => [option, textOf(text)]);
      return [id, answerIn(question, standIn.script?.({ id, ...question, options }, context))];
    });
    const model = body.model === "jev-latest" ? "jev-1.14.0" : body.model;
    const usage = { input_tokens: tokens, output_tokens: 20 * answers.length };
    return json(200, { model, answers: Object.fromEntries(answers), usage });
  }

  server.on("connection", () => standIn.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const fresh = () => ({ script, delay: 0, tokenScale: 1, requests: [], gets: [], peak: 0 });
  const standIn = {
    url,
    key,
    env: { TYPESAFE_BASE_URL: url, TYPESAFE_API_KEY: key },
    /** How many connections were ever opened, and how many requests are being answered. `peak` is the most at once. */
    connections: 0,
    open: 0,
    ...fresh(),
    /** Fails the next valid requests: with a fault's name, or with a reply `{status, text, headers}`. */
    fail(fault, times = 1) {
      const inject = typeof fault === "string" ? FAULTS[fault] : () => fault;
      if (!inject) throw new Error(`There is no fault "${fault}".`);
      faults.push(...Array(Math.min(times, 10_000)).fill(inject));
    },
    /** Back to the script that it started with, with an empty log and no faults. */
    reset() {
      faults.length = 0;
      Object.assign(standIn, fresh());
    },
    dropConnections: () => server.closeAllConnections(),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return standIn;
}
