import * as z from "zod";
import { judgment, spent } from "../judge/answers.ts";
import { failure } from "./failure.ts";

/** What every code tool says beside its own findings. */
const codeReport = z.object({
  status: z.enum(["ok", "provider_error"]),
  /** What to read or run now. */
  next: z.string(),
  skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  /** What `max_calls`, its size or a failure kept from Jev. */
  unjudged: z.array(z.string()),
  freshness: z.enum(["fresh", "cached", "partly_cached", "not_asked"]),
  spent,
  /** Why Jev could not be asked. */
  failure: failure.optional(),
});
export type CodeReport = z.infer<typeof codeReport>;

/** A file or `path:start-end`. It has a probability only where Jev gave one. */
const lead = z.object({ place: z.string(), name: z.string().optional(), probability: z.number().optional() });
export type Lead = z.infer<typeof lead>;

export const askResult = codeReport.extend({
  ...judgment.shape,
  output: z.object({ exit_code: z.number().nullable(), timed_out: z.boolean(), truncated: z.boolean() }).optional(),
});

export const askFilesResult = codeReport.extend({ files: z.array(judgment.extend({ path: z.string() })) });

export const findFilesResult = codeReport.extend({
  verdict: z.enum(["found", "unsure", "none", "unjudged"]),
  file: lead.optional(),
  runners_up: z.array(lead),
  searched: z.number(),
});

export const locateResult = codeReport.extend({
  verdict: z.enum(["found", "unsure", "none", "unjudged", "read_whole"]),
  ranges: z.array(lead),
});

export const checkDiffResult = codeReport.extend({
  /** How many units, sections or requirements were put to Jev. */
  checked: z.number(),
  findings: z.array(lead.extend({ finding: z.string(), related: z.array(z.string()).optional() })),
});

export const selectTestsResult = codeReport.extend({
  verdict: z.enum(["selected", "none", "unsure"]),
  commands: z.array(
    z.object({
      folder: z.string(),
      runner: z.string(),
      kind: z.enum(["runtime", "types"]),
      argv: z.array(z.string()),
      command: z.string(),
    }),
  ),
  selected: z.array(
    z.object({
      path: z.string(),
      why: z.enum(["touched", "affected", "unjudged"]),
      /** The highest 1 − p(none) among its tests. */
      probability: z.number().optional(),
      /** Absent where the whole file runs. */
      tests: z.array(z.string()).optional(),
    }),
  ),
  /** Candidates that Jev judged unaffected. */
  passed_over: z.array(lead),
  /** Changed exports that no discovered test reaches. */
  unreached: z.array(lead).optional(),
});
