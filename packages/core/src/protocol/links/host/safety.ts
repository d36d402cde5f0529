import * as z from "zod";
import { credentialState, link, linkName, policyState, spending } from "../../policy.ts";
import type { Contract } from "../../rpc/contract.ts";
import { settings } from "../../settings.ts";

export const safetyCalls = {
  policy_changed: { input: policyState, output: z.object({}) },
  /** Checks one of the links on the host's side. A link that fails throws its error. */
  check_link: {
    input: z.object({ name: linkName.exclude(["page"]), settings }),
    output: link.pick({ status: true, detail: true }),
  },
  credential: { input: z.object({}), output: credentialState },
  spending: { input: z.object({}), output: spending },
  has_secrets: { input: z.object({}), output: z.boolean() },
  /** Which of these consecutive pieces of text show a stored secret, or a part of one that runs across them. */
  find_secrets: { input: z.object({ pieces: z.array(z.string()) }), output: z.array(z.boolean()) },
  /** Replaces each stored secret in a JSON value by its name. */
  scrub: { input: z.object({ value: z.unknown() }), output: z.object({ value: z.unknown() }) },
} satisfies Contract;
