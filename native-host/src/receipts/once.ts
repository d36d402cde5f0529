import { randomBytes, scryptSync } from "node:crypto";
import { type ActResult, executionState, type Receipt } from "../../../packages/core/src/protocol/action.ts";
import { JevtabError, toJevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Arguments } from "../../../packages/core/src/protocol/methods/index.ts";
import { sleep } from "../../../packages/core/src/time.ts";
import { withLock, writeRecord } from "../store/records.ts";
import { readReceipt, receiptPath, type StoredReceipt, sweepReceipts } from "./store.ts";

type Request = Arguments<"act"> & { request_id: string; task: string };

/** No action lasts this long, so a process that has the same id by then is another. */
const LONGEST_ACTION_MS = 300_000;
const POLL_MS = 20;
const SWEEP_EVERY_MS = 3_600_000;

const runningHere = new Set<string>();
let sweptAt = 0;

/** A named tab says where the action goes, whichever task asks. The digest of typed text is slow to guess from. */
function digestOf({ task, ...request }: Request, salt: string): string {
  const fields = Object.entries({ ...request, task: request.tab ? undefined : task });
  const given = fields.filter(([, value]) => value !== undefined).sort(([a], [b]) => (a < b ? -1 : 1));
  return scryptSync(JSON.stringify(given), salt, 32, { N: request.text ? 4096 : 2 }).toString("hex");
}

function isRunning({ running, receipt }: StoredReceipt): boolean {
  if (running === process.pid) return runningHere.has(receipt.request_id);
  if (running === undefined || Date.now() - Date.parse(receipt.at) > LONGEST_ACTION_MS) return false;
  try {
    return process.kill(running, 0);
  } catch {
    return false;
  }
}

/** Reserves the id, or gives the receipt that holds it. A reservation says `unconfirmed`, in case the host dies. */
function reserve(path: string, request: Request): Promise<{ record: StoredReceipt; mine: boolean }> {
  return withLock(path, async () => {
    const earlier = await readReceipt(path);
    if (earlier && earlier.receipt.execution_state !== "not_started") return { record: earlier, mine: false };
    const { request_id, task, action, ref, tab } = request;
    const salt = randomBytes(16).toString("hex");
    const at = new Date().toISOString();
    const receipt: Receipt = { request_id, task, action, ref, tab, at, execution_state: "unconfirmed" };
    const record: StoredReceipt = { version: 1, receipt, salt, digest: digestOf(request, salt), running: process.pid };
    await writeRecord(path, record);
    runningHere.add(request_id);
    return { record, mine: true };
  });
}

async function carryOut(path: string, record: StoredReceipt, act: () => Promise<ActResult>): Promise<ActResult> {
  let outcome: Partial<Receipt> = {};
  try {
    const result = await act();
    outcome = { execution_state: result.execution_state, effect: result.effect, tab: result.tab };
    return result;
  } catch (thrown) {
    const { code, details } = toJevtabError(thrown);
    outcome = { execution_state: executionState.catch("unconfirmed").parse(details.execution_state), error: code };
    throw thrown;
  } finally {
    const done = { ...record, running: undefined, receipt: { ...record.receipt, ...outcome } };
    // If this write fails the reservation stays, which prevents a repeat just as well.
    await writeRecord(path, done, { fsync: false }).catch(() => {});
    runningHere.delete(record.receipt.request_id);
  }
}

function repeatOf(receipt: Receipt): ActResult {
  const { execution_state, effect, tab, error } = receipt;
  if (execution_state === "confirmed" && effect && tab) {
    return { status: "ok", execution_state, effect, tab, repeated: true };
  }
  const outcome =
    execution_state === "confirmed" ? `reached the page and failed (${error})` : "may or may not have happened";
  throw new JevtabError("action_failed", `The first call with this request id ${outcome}. Nothing was done again.`, {
    details: { execution_state, repeated: true, receipt },
  });
}

/** Runs `act` unless a call with the same request id has got as far as the page, in this host or any other. */
export async function atMostOnce(
  request: Request,
  act: () => Promise<ActResult>,
  signal: AbortSignal,
): Promise<ActResult> {
  const path = receiptPath(request.request_id);
  if (Date.now() - sweptAt > SWEEP_EVERY_MS) {
    sweptAt = Date.now();
    void sweepReceipts();
  }
  for (;;) {
    const { record, mine } = await reserve(path, request);
    if (mine) return carryOut(path, record, act);
    if (record.digest !== digestOf(request, record.salt)) {
      throw new JevtabError("request_id_reused", "This request id was used for an action with other arguments.");
    }
    let now: StoredReceipt | undefined = record;
    while (now && isRunning(now)) {
      await sleep(POLL_MS, signal).catch((thrown) => {
        throw toJevtabError(thrown).with({ execution_state: "unconfirmed" });
      });
      now = await readReceipt(path);
    }
    // The first call may have ended between the last read and the look at its process.
    now = await readReceipt(path);
    if (now && now.receipt.execution_state !== "not_started" && !isRunning(now)) return repeatOf(now.receipt);
  }
}
