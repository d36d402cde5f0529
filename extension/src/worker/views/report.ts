import type { TimelineEntry } from "../../../../packages/core/src/protocol/links/host/panel.ts";
import { ALL_SITES } from "../../../../packages/core/src/protocol/policy.ts";
import { VERSION } from "../../../../packages/core/src/protocol/version.ts";
import { maskDeep } from "../../../../packages/core/src/text/mask.ts";
import { callHost } from "../host-link.ts";
import { listGrants } from "../policy/grants.ts";
import { policyState } from "../policy/report.ts";

/**
 * What a bug report needs. Its fields are listed one by one, so that it holds no site, goal or word of a page unless
 * the user asks for the text. It can be made while the host is down, which is when it is most wanted.
 */
export async function bugReport(withText: boolean): Promise<object> {
  const { enabled, unattended, settings, activation, storage_fault } = policyState();
  const grants = listGrants();
  const { entries } = await callHost("timeline", {}).catch(() => ({ entries: [] }));
  return {
    version: 1,
    jevtab: VERSION,
    made_at: new Date().toISOString(),
    browser: navigator.userAgent,
    enabled,
    unattended,
    storage_damaged: storage_fault !== undefined,
    settings,
    grants: { count: grants.length, all_sites: grants.some(({ site }) => site === ALL_SITES) },
    readiness: activation.state,
    links: activation.links.map(({ name, status, latency_ms, error }) => ({
      name,
      status,
      latency_ms,
      error: error?.code,
    })),
    timeline: withText ? await Promise.all(entries.map(masked)) : entries.map(figures),
  };
}

function figures(entry: TimelineEntry): object {
  const { at, method, provider, model, operation, confidence, effect, outcome, timing, tokens, requests } = entry;
  return {
    ...{ at, method, provider, model, operation, confidence, effect, outcome, timing, tokens, requests },
    candidates: entry.candidates?.map(({ probability }) => ({ probability })),
    error: entry.error && { code: entry.error.code },
  };
}

async function masked(entry: TimelineEntry): Promise<unknown> {
  const sent = await callHost("timeline_sent", { id: entry.id });
  const { value } = await callHost("scrub", { value: { ...entry, sent: sent.map((body) => JSON.parse(body)) } });
  return maskDeep(value);
}
