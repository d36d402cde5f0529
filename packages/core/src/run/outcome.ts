import type { Observation } from "../protocol/observation.ts";
import type { Ending, JobResult, RunResult, RunStatus } from "../protocol/run/result.ts";
import { abortable } from "../time.ts";
import type { Job } from "./job.ts";
import type { Lane } from "./lane.ts";
import { reportFields } from "./validation.ts";
import { WorkflowJob } from "./workflow.ts";

const LAST_LOOK_MS = 1000;
/** The job that stands highest speaks for the run. A pause leads, so that the caller lets the other jobs finish. */
const STANDING: Partial<Record<RunStatus, number>> = { verified: 0, done_unverified: 1, paused: 3 };
const OTHER_STOPS = 2;

export interface Ended {
  job: Job;
  ending: Ending;
}

/** Entering values brings no table, and the caller is owed one, even when the time is up. */
async function lookLast(lane: Lane): Promise<void> {
  const signal = AbortSignal.timeout(LAST_LOOK_MS);
  const looking = lane.browser.observe(lane.lookFor, { tab: lane.tab, signal });
  await abortable(looking, signal).then(
    (page) => lane.see(page),
    () => {},
  );
}

/** Adds where the job stands, and what the page says of its fields. */
export async function withPlace(lane: Lane, ending: Ending): Promise<Ending> {
  if (lane.seen && !lane.fresh && ending.status !== "stopped") await lookLast(lane);
  const page = lane.fresh ? lane.seen : undefined;
  const invalid = ending.status === "verified" ? [] : (page?.elements ?? []).filter(({ message }) => message);
  const fields = ending.fields ?? (invalid.length > 0 ? reportFields(lane, invalid) : undefined);
  return { ...ending, fields, tab: lane.tab, url: page?.url };
}

function withoutGuards(page: Observation): Observation {
  return { ...page, elements: page.elements.map(({ guard: _, ...element }) => element) };
}

function jobResultsOf({ job, ending }: Ended): JobResult[] {
  if (!(job instanceof WorkflowJob)) return [];
  return [{ name: job.lane.name ?? "main", ...ending, completed: job.completed, tabs: Object.fromEntries(job.tabs) }];
}

/** The part of a run's result that its jobs' endings give. */
export function outcomeOf(
  all: Ended[],
): Ending & Pick<RunResult, "verified" | "unused_values" | "jobs" | "candidates" | "observation"> {
  const standing = ({ ending }: Ended): number => STANDING[ending.status] ?? OTHER_STOPS;
  const { job, ending } = all.reduce((leading, ended) => (standing(ended) > standing(leading) ? ended : leading));
  const { name, seen, fresh, candidates, values } = job.lane;
  const isUsed = (value: string): boolean => all.some(({ job }) => job.lane.values.named(value)?.field);
  const unused = values.all.flatMap(({ name, quoted }) => (quoted || isUsed(name) ? [] : name));
  const jobs = all.flatMap(jobResultsOf);
  const verified = ending.status === "verified";
  return {
    ...ending,
    reason: name && !verified ? `Job "${name}": ${ending.reason}` : ending.reason,
    verified,
    unused_values: unused.length > 0 ? unused : undefined,
    jobs: jobs.length > 0 ? jobs : undefined,
    candidates: verified ? [] : candidates,
    observation: seen && fresh ? withoutGuards(seen) : undefined,
  };
}
