import { messageOf } from "../../../packages/core/src/protocol/errors.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { type Reason, Untouched } from "../edit/untouched.ts";
import { layoutOf, type Machine } from "../plan/machine.ts";
import { type Choices, planSetup } from "../plan/plan.ts";
import { removeIfEmpty } from "./disk.ts";
import { Draft } from "./draft.ts";
import { putItem, undoTrace } from "./items.ts";
import { skillText } from "./package-files.ts";
import { type InstallRecord, installRecord, type Trace } from "./record.ts";

/** What becomes of one place. */
export interface Change {
  action: "add" | "update" | "remove" | "unchanged" | "untouched";
  kind: Trace["kind"];
  owner: string;
  path: string;
  reason?: Reason;
  detail?: string;
}

export interface Reconciliation {
  changes: Change[];
  commit(verify?: () => Promise<unknown>): Promise<void>;
}

/** Whether the user has something to repair. A file that they have edited is theirs, and no fault. */
export function isLeftUndone({ reason }: Change): boolean {
  return reason !== undefined && reason !== "edited";
}

function attempt(draft: Draft, { kind, owner, path }: Pick<Trace, "kind" | "owner" | "path">) {
  return (action: Change["action"], work: () => void): Change => {
    const writes = draft.writes;
    try {
      work();
      return { action: draft.writes > writes ? action : "unchanged", kind, owner, path };
    } catch (thrown) {
      if (!(thrown instanceof Untouched) && !(thrown as NodeJS.ErrnoException).syscall) throw thrown;
      const reason = thrown instanceof Untouched ? thrown.reason : "unreadable";
      return { action: "untouched", kind, owner, path, reason, detail: messageOf(thrown) || undefined };
    }
  };
}

/** Drafts the way from what `earlier` records to what `choices` asks for. No choices is an uninstall. */
export function reconcile(machine: Machine, earlier: InstallRecord | undefined, choices?: Choices): Reconciliation {
  const draft = new Draft();
  const recordPath = layoutOf(machine).record;
  // A setup writes its record first and an uninstall last, so that one that is killed can be run again.
  if (choices) draft.read(recordPath);

  const items = choices ? planSetup(machine, choices, skillText()) : [];
  const traces = new Map(earlier?.traces.map((trace) => [trace.path, trace]));
  const unwanted = [...traces.values()].filter((trace) => !items.some(({ path }) => path === trace.path));
  const removals = unwanted.map((trace) => {
    const change = attempt(draft, trace)("remove", () => undoTrace(draft, trace));
    // What could not be undone stays on record for the next try.
    if (!isLeftUndone(change)) traces.delete(trace.path);
    return change;
  });
  const additions = items.map((item) => {
    const trace = traces.get(item.path);
    return attempt(draft, item)(trace ? "update" : "add", () => traces.set(item.path, putItem(draft, item, trace)));
  });

  const folders = [...new Set([...(earlier?.folders ?? []), ...draft.newFolders])];
  const connected = choices ?? { browsers: [], agents: [], default_tool: false };
  // The schema puts the keys in one order, whether they come from a plan or from the last record.
  const record = installRecord.parse({
    version: 1,
    release: VERSION,
    ...connected,
    traces: [...traces.values()],
    folders,
  });
  draft.write(recordPath, traces.size > 0 ? Buffer.from(`${JSON.stringify(record, null, 2)}\n`) : undefined, 0o600);
  return {
    changes: [...removals, ...additions],
    async commit(verify) {
      await draft.commit(verify);
      removeIfEmpty(folders);
    },
  };
}
