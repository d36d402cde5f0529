import * as z from "zod";
import { readRecord } from "../../../native-host/src/store/records.ts";
import { layoutOf, type Machine } from "../plan/machine.ts";

const placed = { owner: z.string(), path: z.string() };

/** What it takes to undo one item of the plan. It holds no copy of a config file, where other keys may be. */
const trace = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("copy"), ...placed }),
  z.object({ kind: z.literal("block"), ...placed }),
  z.object({
    kind: z.literal("file"),
    ...placed,
    /** The file that was there before, in Base64. */
    previous: z.string().optional(),
    /** The SHA-256 of what setup wrote, for a file that the user may edit. */
    hash: z.string().optional(),
  }),
  z.object({
    kind: z.literal("entry"),
    ...placed,
    at: z.array(z.string()),
    command: z.string(),
    added: z.object({ parents: z.number(), blank: z.string().optional() }).optional(),
    replaced: z.record(z.string(), z.string().nullable()).optional(),
    void: z.string().nullable().optional(),
  }),
]);
export type Trace = z.infer<typeof trace>;

const named = { id: z.string(), name: z.string() };

export const installRecord = z.object({
  version: z.literal(1),
  /** The version of Jevtab that is installed. */
  release: z.string(),
  browsers: z.array(z.object({ ...named, folder: z.string().optional(), hosts: z.array(z.string()) })),
  agents: z.array(
    z.object({
      ...named,
      folder: z.string(),
      config: z.string(),
      servers: z.array(z.string()),
      settings: z.record(z.string(), z.unknown()),
      skills: z.string(),
      instructions: z.string().optional(),
    }),
  ),
  default_tool: z.boolean(),
  traces: z.array(trace),
  /** The folders that setup made. */
  folders: z.array(z.string()),
});
export type InstallRecord = z.infer<typeof installRecord>;

/** What setup has done on this machine, or undefined if it has not run. */
export function readInstallRecord(machine: Machine): Promise<InstallRecord | undefined> {
  return readRecord(layoutOf(machine).record, installRecord);
}
