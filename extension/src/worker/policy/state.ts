import { get, set, setMany } from "idb-keyval";
import * as z from "zod";
import { JevtabError, messageOf } from "../../../../packages/core/src/protocol/errors.ts";
import { parse } from "../../../../packages/core/src/protocol/parse.ts";
import { type Grant, grant } from "../../../../packages/core/src/protocol/policy.ts";
import { type Provider, settings } from "../../../../packages/core/src/protocol/settings.ts";

// Both stores are out of a content script's reach: the extension's IndexedDB, and `storage.session`. The worker reads
// them once, and works on its copy.

const KEY = "policy";
const DAMAGED_KEY = "policy-damaged";
const SESSION_KEY = "policy-v1";

const stored = z.object({
  version: z.literal(1),
  enabled: z.boolean(),
  settings,
  grants: z.array(grant),
  fault: z.string().optional(),
});
type Stored = z.infer<typeof stored>;

/** What ends with the browser's session: grants to a task, and all that a launch order sets. */
interface Session {
  launched?: boolean;
  enabled?: boolean;
  unattended?: boolean;
  provider?: Provider;
  grants: Grant[];
}

interface State {
  stored: Stored;
  session: Session;
}

const FRESH: Stored = { version: 1, enabled: false, settings: settings.parse({}), grants: [] };
const listeners: (() => void)[] = [];
const current: State = { stored: FRESH, session: { grants: [] } };

export const state: Readonly<State> = current;

/** Until this resolves, the state is that of a fresh install: OFF, with no grant. */
export const loaded: Promise<void> = load();

async function load(): Promise<void> {
  const [kept, session] = await Promise.all([
    readStored().catch((thrown) => ({ ...FRESH, fault: `The stored state cannot be read. ${messageOf(thrown)}` })),
    chrome.storage.session.get<Record<string, Session | undefined>>(SESSION_KEY),
  ]);
  current.stored = kept;
  current.session = session[SESSION_KEY] ?? current.session;
  announceChange();
}

async function readStored(): Promise<Stored> {
  const found: unknown = await get(KEY);
  try {
    return found === undefined ? FRESH : parse(stored, found, "The stored state");
  } catch (thrown) {
    const fresh = { ...FRESH, fault: `${messageOf(thrown)}. It was kept aside, and Jevtab started afresh.` };
    await setMany([
      [`${DAMAGED_KEY}-${new Date().toISOString()}`, found],
      [KEY, fresh],
    ]);
    return fresh;
  }
}

/** Takes effect at once, so that a slow or failing disk never delays OFF, and resolves when it is saved. */
export async function changeState(change: { stored?: Partial<Stored>; session?: Partial<Session> }): Promise<void> {
  current.stored = { ...current.stored, ...change.stored };
  current.session = { ...current.session, ...change.session };
  announceChange();
  await Promise.all([
    change.stored && set(KEY, current.stored),
    change.session && chrome.storage.session.set({ [SESSION_KEY]: current.session }),
  ]).catch((thrown) => {
    throw new JevtabError("storage_failed", `The change holds for now, but was not saved. ${messageOf(thrown)}`, {
      fix: "Check that the browser's profile is writable and the disk has room.",
    });
  });
}

/** Runs `listener` after each change of the switch, grants, settings, readiness or prompts. */
export function onPolicyChange(listener: () => void): void {
  listeners.push(listener);
}

export function announceChange(): void {
  for (const listener of listeners) listener();
}

/** Why the stored state was set aside. Switching ON clears it. */
export function storageFault(): string | undefined {
  return current.stored.fault;
}
