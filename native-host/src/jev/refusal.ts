import * as z from "zod";
import type { ErrorCode } from "../../../packages/core/src/protocol/error-codes.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { clip, oneLine } from "../../../packages/core/src/text/clip.ts";
import { maskText } from "../../../packages/core/src/text/mask.ts";
import type { Credential } from "../credentials/key.ts";
import type { HttpReply } from "./http.ts";

interface Cause {
  kind?: string;
  message?: string;
}

/** A list's items also echo the request, under `input`. That is never read. */
const detail = z.union([
  z.string().transform((message): Cause => ({ message })),
  z
    .array(z.object({ msg: z.string() }))
    .transform((faults): Cause => ({ message: faults.map(({ msg }) => msg).join("; ") })),
  z
    .object({ error_type: z.string().optional(), message: z.string().optional() })
    .transform(({ error_type, message }): Cause => ({ kind: error_type, message })),
]);
const body = z.object({ detail: detail.optional(), error: detail.optional() });

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A gateway may wrap the service's error as a string in its own. */
function causeIn(text: string): Cause | undefined {
  const { data } = body.safeParse(jsonIn(text));
  return data?.detail ?? (data?.error && (causeIn(data.error.message ?? "") ?? data.error));
}

export function isPassing(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

function classify({ status, text }: HttpReply, { kind }: Cause): [ErrorCode, string] {
  if (kind === "max_tokens_exceeded" || status === 413)
    return ["model_too_many_tokens", "The request is too long for Jev"];
  if (status === 402 || kind === "billing_error") return ["model_no_credit", "The account has no credit left"];
  if (status === 403 && text.trimStart().startsWith("<"))
    return ["model_firewall", "The firewall in front of Jev refused the request's text; the key is not at fault"];
  if (status === 401 || status === 403) return ["wrong_key", "Jev refused the key"];
  if (status === 429) return ["model_rate_limit", "Jev's rate limit is reached"];
  if (status === 408) return ["model_timeout", "Jev timed out"];
  if (status >= 500) return ["model_unavailable", status === 529 ? "Jev is overloaded" : "Jev failed"];
  if (status < 400) return ["model_unavailable", "The endpoint redirects, and the key never follows a redirect"];
  if (status === 404 || status === 405) return ["model_unavailable", "The endpoint does not serve Jev or this model"];
  return ["model_invalid_request", "Jev refused the request"];
}

/** The error for a reply that is not a success. */
export function refusalOf(reply: HttpReply, { source }: Credential): JevtabError {
  const cause = causeIn(reply.text) ?? {};
  const [code, what] = classify(reply, cause);
  const id = reply.headers["x-typesafe-request-id"];
  const said = cause.message ?? cause.kind;
  const facts = `HTTP ${reply.status}${id ? `, request ${clip(String(id), 80)}` : ""}`;
  // What a service says of a key may quote a part of it.
  const quoted = said && code !== "wrong_key" ? ` It said: ${clip(oneLine(maskText(said)), 200)}` : "";
  // These two come before the keychain, so storing a key would not help.
  const outranks = code === "wrong_key" && (source === "environment" || source === ".env");
  const fix = outranks
    ? `Correct TYPESAFE_API_KEY in ${source === ".env" ? "./.env" : "the environment"}, or remove it and run \`jevtab key set\`.`
    : undefined;
  return new JevtabError(code, `${what} (${facts}).${quoted}`, { fix });
}

/** The wait that the service asks for, in milliseconds. */
export function retryAfter({ headers }: HttpReply): number | undefined {
  const after = String(headers["retry-after"]);
  const waits = [Number(headers["retry-after-ms"]), Number(after) * 1000, Date.parse(after) - Date.now()];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
