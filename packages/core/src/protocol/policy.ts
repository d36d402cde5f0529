import * as z from "zod";
import { usage } from "../jev/usage.ts";
import { siteOf } from "../text/site.ts";
import { failure } from "./failure.ts";
import { settings } from "./settings.ts";

export const ALL_SITES = "*";

export const grant = z.object({
  site: z.string().refine((site) => site === ALL_SITES || siteOf(site) === site, "must be an http(s) origin"),
  scope: z.enum(["always", "until_off", "task"]),
  task: z.string().optional(),
});
export type Grant = z.infer<typeof grant>;

/** Who else thinks that a step needs approval: Jev, or a recipe whose first run asked. It can only add a prompt. */
export const flagged = z.enum(["model", "recipe"]);
export type Flagged = z.infer<typeof flagged>;

/** Why a step needs approval. */
export type Reason = "pay" | "send" | "publish" | "delete" | "card" | "confirm" | "shortcut" | "upload" | Flagged;

export interface GrantQuestion {
  kind: "grant";
  task: string;
  site: string;
}

export interface ApprovalQuestion {
  kind: "approval";
  task: string;
  site: string;
  action: "click" | "key" | "text" | "select" | "drop" | "upload" | "dialog";
  /** The control's label, or the dialog's message. */
  target: string;
  context?: string;
  /** The sums of money that the page shows around a payment. */
  sums?: string[];
  key?: string;
  paths?: string[];
  reason: Reason;
}

export type Question = GrantQuestion | ApprovalQuestion;
export type Prompt = Question & { id: string; expires_at: number };
export type PromptAnswer = "refuse" | "approve" | "task" | "always" | "all";

export const linkName = z.enum(["host", "credential", "model", "page", "agent"]);
export type LinkName = z.infer<typeof linkName>;

export const link = z.object({
  name: linkName,
  status: z.enum(["passed", "failed", "skipped"]),
  detail: z.string(),
  latency_ms: z.number().optional(),
  error: failure.optional(),
});
export type Link = z.infer<typeof link>;

export const activation = z.object({
  state: z.enum(["unverified", "checking", "ready", "failed"]),
  /** The link that is being checked, or that failed. */
  stage: linkName.nullable(),
  checked_at: z.string().nullable(),
  /** Those checked so far, in order. */
  links: z.array(link),
  error: failure.optional(),
});
export type Activation = z.infer<typeof activation>;

export const policyState = z.object({
  enabled: z.boolean(),
  unattended: z.boolean(),
  settings,
  activation,
  /** Why the stored state was set aside. */
  storage_fault: z.string().optional(),
});
export type PolicyState = z.infer<typeof policyState>;

export const credentialState = z.object({
  key_status: z.enum(["present", "missing", "unavailable", "not_needed"]),
  credential_store: z.string().nullable(),
  model: z.string(),
});
export type CredentialState = z.infer<typeof credentialState>;

export const spending = z.object({ day: z.string(), ...usage.shape });
export type Spending = z.infer<typeof spending>;
