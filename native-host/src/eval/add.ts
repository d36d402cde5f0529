import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { nameOf } from "../../../packages/core/src/decide/state.ts";
import { readSuite, type Suite, suite as suiteSchema } from "../../../packages/core/src/eval/suite.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";
import { MAX_ITEMS } from "../../../packages/core/src/table/limits.ts";
import { maskDeep } from "../../../packages/core/src/text/mask.ts";
import { Client } from "../client/client.ts";
import { withLock, writeRecord } from "../store/records.ts";
import { MAX_FILE_BYTES, readJson } from "../store/text-file.ts";

export interface AddFlags {
  suite: string;
  goal: string;
  target?: string[];
  none?: boolean;
  kind?: string;
  split?: string;
  tab?: string;
  task?: string;
  profileId?: string;
}

interface Added {
  status: "ok";
  suite: string;
  cases: number;
  targets: string[];
}

export async function addCase(flags: AddFlags): Promise<Added> {
  const { goal, target: refs = [], none, kind, split, tab, task, profileId } = flags;
  if (refs.length === 0 && !none) throw new JevtabError("bad_usage", "A case needs --target REF, or --none.");
  const client = new Client({ via: "cli", profileId });
  const seen = await client.call("observe", { scope: "page", max_items: MAX_ITEMS, tab, task });
  const targets = refs.map((wanted) => {
    const row = seen.elements.find(({ ref }) => ref === wanted);
    if (!row) throw new JevtabError("unknown_ref", `${wanted} is not in the page's table.`);
    return nameOf(row);
  });
  // A suite is made to be shared, and needs neither selectors nor geometry.
  const observation = maskDeep({ ...seen, elements: seen.elements.map(({ selector: _, rect: __, ...row }) => row) });
  const name = createHash("sha256").update(JSON.stringify(observation)).digest("hex").slice(0, 12);

  const path = resolve(flags.suite);
  return withLock(path, async () => {
    const before = parse(suiteSchema, existsSync(path) ? await readJson(path) : { version: 1, cases: [] }, path);
    const after: Suite = {
      ...before,
      observations: { ...before.observations, [name]: observation },
      cases: [...before.cases, { goal, observation: name, targets: refs, kind, split }],
    };
    readSuite(after);
    if (Buffer.byteLength(JSON.stringify(after, null, 2)) >= MAX_FILE_BYTES)
      throw new JevtabError("too_large", `With this page the suite would be over ${MAX_FILE_BYTES} bytes.`, {
        fix: "Add the case to another suite.",
      });
    await writeRecord(path, after);
    return { status: "ok", suite: path, cases: after.cases.length, targets };
  });
}
