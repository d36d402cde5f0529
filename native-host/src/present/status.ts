import type { Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { Link } from "../../../packages/core/src/protocol/policy.ts";
import type { Presenters } from "./presenter.ts";

type Status = Output<"status">;

const MARKS = { passed: "✓", failed: "✗", skipped: "-" };
const STATES = { unverified: "not checked", checking: "checking", ready: "ready", failed: "not ready" };

function linkLines({ name, status, detail, latency_ms, error }: Link): string[] {
  const line = `  ${MARKS[status]} ${name.padEnd(10)} ${detail}${latency_ms ? ` (${Math.round(latency_ms)} ms)` : ""}`;
  return error ? [line, `${" ".repeat(15)}${error.fix}`] : [line];
}

function profileLines(profiles: NonNullable<Status["profiles"]>): string[] {
  return profiles.map(({ profile_id, browser, enabled }) => `  ${profile_id}  ${browser}  ${enabled ? "ON" : "OFF"}`);
}

function describe(status: Status): string {
  const { enabled, activation, spending, profiles, fix } = status;
  if (profiles) return [fix, ...profileLines(profiles)].join("\n");
  const state = enabled ? `ON, ${STATES[activation.state]}` : "OFF";
  return [
    `Jevtab is ${state} in ${status.browser} (profile ${status.profile_id}).`,
    ...activation.links.flatMap(linkLines),
    status.storage_fault,
    !enabled && "Switch it ON with Jevtab's icon in the browser's toolbar.",
    status.unattended && "Unattended: every site is allowed, and nothing waits for approval.",
    `Provider ${status.provider}, model ${status.model}, minimum confidence ${status.min_confidence}, timeout ${status.timeout_s} s.`,
    spending && `Today: ${spending.requests} requests, $${spending.cost_usd.toFixed(4)} of $${status.daily_cap_usd}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export const statusPresenters: Presenters = { status: { terminal: describe } };
