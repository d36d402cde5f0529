import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { endpointOf } from "../../../native-host/src/credentials/endpoint.ts";
import { DEFAULTS, modelUnder, ownModel } from "../../../native-host/src/jev/model.ts";
import { checkKey, ping } from "../../../native-host/src/jev/ping.ts";
import { spendingToday } from "../../../native-host/src/ledger/ledger.ts";
import { failureOf } from "../../support/clients.ts";
import { pick, startStandIn } from "../../support/stand-in.ts";

const jev = await startStandIn();
afterAll(jev.close);
beforeEach(() => {
  jev.reset();
  Object.assign(process.env, jev.env);
});

const questions = { q: { type: "choice", criteria: { a: "A", b: "B" } } };
const ask = ({ state = "state", signal = undefined, ...choice } = {}) =>
  ownModel(choice).jev.ask({ state, questions }, signal);
const errorOf = async (call) => (await failureOf(call)).error;
const reply = (q, rest = {}) => ({ status: 200, text: JSON.stringify({ model: "m", answers: { q }, ...rest }) });
const choice = (more) => ({ type: "choice", choice: "a", confidence: 0.8, probabilities: { a: 0.9, b: 0.1 }, ...more });

test("a reply that cannot be used goes in the ledger too", async () => {
  const before = spendingToday().requests;
  jev.fail({ status: 200, text: "{" });
  expect((await errorOf(ask())).code).toBe("model_invalid_response");
  expect(spendingToday().requests).toBe(before + 1);
});

test("an answer carries its model, usage and the exact body, and goes in the ledger", async () => {
  const before = spendingToday().input_tokens;
  const { model, usage, sent } = await ask();
  const [{ raw, tokens, headers }] = jev.requests;
  expect([model, usage.input_tokens, sent]).toEqual(["jev-1.14.0", tokens, raw]);
  expect(usage.cost_usd).toBeCloseTo((tokens * 0.042) / 1e6, 12);
  expect(headers["user-agent"]).toMatch(/^jevtab\//);
  expect(spendingToday().input_tokens - before).toBe(tokens);
});

test("requests in flight count toward the daily cap, and one that failed no longer does", async () => {
  const request = { state: "word ".repeat(1000), questions };
  const { usage } = await ask(request);
  const capped = modelUnder({ ...DEFAULTS, daily_cap_usd: spendingToday().cost_usd + usage.cost_usd * 2.5 }).jev;
  jev.fail("bad_request");
  expect((await errorOf(capped.ask(request))).code).toBe("model_invalid_request");
  const results = await Promise.allSettled(Array.from({ length: 4 }, () => capped.ask(request)));
  expect(results.map((result) => result.reason?.code)).toEqual([undefined, undefined, "daily_cap", "daily_cap"]);
});

test("requests in a row share one connection, and a dropped one is replaced unseen", async () => {
  await ask();
  const before = jev.connections;
  for (let count = 0; count < 20; count++) await ask();
  expect(jev.connections).toBe(before);
  jev.dropConnections();
  await ask();
  jev.fail("reset");
  expect((await ask()).answers.q.choice).toBe("a");
});

describe("the service's errors", () => {
  test.each([
    ["too_many_tokens", "model", "model_too_many_tokens"],
    ["surrogate", "model", "model_invalid_request"],
    ["bad_request", "model", "model_invalid_request"],
    ["unprocessable", "model", "model_invalid_request"],
    ["wrong_key", "credential", "wrong_key"],
    ["missing_key", "credential", "wrong_key"],
    ["firewall", "model", "model_firewall"],
    ["no_credit", "model", "model_no_credit"],
    ["redirect", "model", "model_unavailable"],
    ["huge", "model", "model_invalid_response"],
    ["not_json", "model", "model_invalid_response"],
    ["not_offered", "model", "model_invalid_choice"],
  ])("%s is a %s error, %s, after one request", async (fault, type, code) => {
    jev.fail(fault);
    const error = await errorOf(ask({ state: "private page text" }));
    expect(error).toMatchObject({ type, code });
    expect(error.message).not.toContain("private");
    expect(jev.requests).toHaveLength(1);
  });

  test.each([
    ["request_timeout", "model_timeout"],
    ["rate_limit", "model_rate_limit"],
    ["server_error", "model_unavailable"],
    ["overloaded", "model_unavailable"],
    ["reset", "model_unavailable"],
  ])("%s is retried twice and no more", async (fault, code) => {
    jev.fail(fault, 2);
    await ask();
    jev.fail(fault, 3);
    expect((await errorOf(ask())).code).toBe(code);
    expect(jev.requests).toHaveLength(6);
  });

  test.each([{ "retry-after-ms": "500" }, { "retry-after": "0.5" }])("%o is waited for", async (headers) => {
    jev.fail({ status: 429, text: "", headers });
    const start = performance.now();
    await ask();
    expect(performance.now() - start).toBeGreaterThan(490);
  });

  test.each(["600", new Date(Date.now() + 600_000).toUTCString()])(
    "a wait past the deadline (%#) fails at once",
    async (after) => {
      jev.fail({ status: 429, text: "", headers: { "retry-after": after } });
      expect(await errorOf(ask())).toMatchObject({
        code: "model_rate_limit",
        message: expect.stringContaining("req_1"),
      });
    },
  );

  test.each(["hang", "cut_body"])("%s ends at the deadline", async (fault) => {
    jev.fail(fault);
    expect((await errorOf(ask({ timeout_s: 0.5 }))).code).toBe("model_timeout");
  });

  test("cancelling ends the request at the service too", async () => {
    jev.fail("hang");
    const cancel = new AbortController();
    const call = ask({ signal: cancel.signal });
    await expect.poll(() => jev.requests.length).toBe(1);
    cancel.abort(new Error("no longer wanted"));
    await expect(call).rejects.toThrow("no longer wanted");
    await expect.poll(() => jev.open).toBe(0);
  });

  test("a refused key's fix names the place that the key came from", async () => {
    process.env.TYPESAFE_API_KEY = "another-key";
    expect((await errorOf(ask())).fix).toContain("TYPESAFE_API_KEY in the environment");
    expect((await errorOf(checkKey("another-key"))).fix).not.toContain("TYPESAFE_API_KEY");
  });

  test("an endpoint where nothing listens is named", async () => {
    const gone = await startStandIn();
    gone.close();
    process.env.TYPESAFE_BASE_URL = gone.url;
    expect(await errorOf(ask())).toMatchObject({
      code: "model_unavailable",
      message: expect.stringContaining(gone.url),
    });
  });

  test("half an emoji is repaired, and the key is in no body or error", async () => {
    await ask({ state: `cut \ud83d ${jev.key}` });
    expect(jev.requests[0].raw).not.toContain(jev.key);
    jev.fail({ status: 400, text: JSON.stringify({ detail: `bad ${jev.key}` }) });
    expect((await errorOf(ask())).message).toMatch(/bad \[masked\]$/);
  });
});

describe("replies", () => {
  test.each([
    ["a sum of 0.99", choice({ probabilities: { b: 0.1, a: 0.89 } })],
    ["a choice just below the largest", choice({ probabilities: { a: 0.49, b: 0.5 } })],
    ["a tie", choice({ probabilities: { b: 0.5, a: 0.5 } })],
    ["added fields", choice({ logits: [1] })],
  ])("%s is accepted", async (_, answer) => {
    jev.fail(reply(answer));
    expect((await ask()).answers.q.choice).toBe("a");
  });

  test("a missing confidence is worked out, and missing counts are estimated", async () => {
    jev.fail(reply(choice({ confidence: undefined }), { usage: { input_tokens: null }, cost: 1 }));
    const { answers, usage } = await ask();
    expect(answers.q.confidence).toBe(0.8);
    expect(Math.abs(usage.input_tokens - jev.requests[0].tokens)).toBeLessThan(5);
  });

  test.each([
    ["no answer", undefined],
    ["another type", { type: "noul", noul: 1 }],
    ["a probability over 1", choice({ probabilities: { a: 1.5, b: 0 } })],
    ["a sum far from 1", choice({ probabilities: { a: 0.3, b: 0.1 } })],
    ["a probability for what was not offered", choice({ probabilities: { a: 0.9, c: 0.1 } })],
    ["a choice against its probabilities", choice({ choice: "b" })],
  ])("%s is refused", async (_, answer) => {
    jev.fail(reply(answer));
    expect((await errorOf(ask())).code).toBe("model_invalid_response");
  });
});

describe("gateways", () => {
  test("have their own path and model names", async () => {
    process.env.TYPESAFE_BASE_URL = `${jev.url}/typesafe/`;
    expect((await ask({ model: "typesafe/jev" })).model).toBe("typesafe/jev");
    expect(jev.requests[0].path).toBe("/typesafe/v1/systemone");
  });

  test("may wrap the service's error as a string", async () => {
    const message = JSON.stringify({ detail: { error_type: "max_tokens_exceeded" } });
    jev.fail({ status: 400, text: JSON.stringify({ error: { message } }) });
    expect((await errorOf(ask())).code).toBe("model_too_many_tokens");
  });

  test("an address is a root or the full endpoint", () => {
    const spellings = ["", "/", "/v1", "/v1/systemone", "/v1/systemone/"].map((path) =>
      endpointOf(`https://a.example${path}`),
    );
    expect(new Set(spellings)).toEqual(new Set(["https://a.example/v1/systemone"]));
    for (const bad of ["a.example", "ftp://a.example", "https://me:pw@a.example"])
      expect(() => endpointOf(bad)).toThrow("endpoint");
  });
});

test("the PONG check passes only on PONG, with the key that is being checked", async () => {
  expect((await ping(ownModel())).model).toBe("jev-1.14.0");
  expect((await errorOf(checkKey("another-key"))).code).toBe("wrong_key");
  jev.script = pick("OTHER");
  expect((await errorOf(ping(ownModel()))).code).toBe("model_invalid_response");
  await ping(ownModel({ provider: "local" }));
  expect(jev.requests).toHaveLength(3);
});
