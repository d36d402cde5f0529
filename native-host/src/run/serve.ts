import { hasCode, JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Recipe } from "../../../packages/core/src/protocol/run/recipe.ts";
import type { RunRequest } from "../../../packages/core/src/protocol/run/request.ts";
import type { RunResult } from "../../../packages/core/src/protocol/run/result.ts";
import type { Means } from "../../../packages/core/src/run/course.ts";
import { Run } from "../../../packages/core/src/run/run.ts";
import type { HostContext } from "../host/context.ts";
import { readySettings } from "../host/policy.ts";
import { hostModel } from "../jev/host-model.ts";
import { secretNamed } from "../secrets/store.ts";
import { extensionBrowser } from "./browser.ts";
import { type KeptRun, keep, keptRun } from "./kept.ts";
import { preflight } from "./preflight.ts";
import { saveOutcome } from "./save.ts";
import { timelineOf } from "./timeline.ts";

/** Limit: when a run over MCP answers `paused`, in seconds. Clients usually give a call 60. */
const MCP_PAUSE_SECONDS = 40;

function start(request: RunRequest, context: HostContext, recipe?: Recipe): KeptRun {
  const run = new Run({ ...request, tab: request.tab ?? request.target_id }, recipe);
  const source = recipe && request.recipe ? { name: request.recipe, recipe } : undefined;
  return { run, task: request.task ?? context.task, source };
}

async function meansFor(context: HostContext, { task, timeout_s }: KeptRun) {
  const { decider, settings: first } = await hostModel(context, { timeout_s });
  async function clearance(): Promise<number> {
    const { provider, model, min_confidence } = await readySettings(context).catch((thrown) => {
      if (hasCode(thrown, "off", "cancelled") || !(thrown instanceof JevtabError)) throw thrown;
      throw new JevtabError("not_ready", `Jevtab is no longer ready. ${thrown.message}`, { fix: thrown.fix });
    });
    if (provider === first.provider && model === first.model) return min_confidence;
    throw new JevtabError("stopped", "The user changed the provider or the model.", {
      fix: "Resume to use the new one.",
    });
  }
  const { signal, progress: onProgress } = context;
  return { browser: extensionBrowser(context, task), decider, clearance, signal, onProgress } satisfies Means;
}

export async function serveRun(request: RunRequest, context: HostContext): Promise<RunResult> {
  const recipe = await preflight(request);
  for (const name of request.secrets ?? []) await secretNamed(name);
  const kept = request.resume ? keptRun(request.resume) : start(request, context, recipe);
  if (request.save_as) [kept.save_as, kept.force] = [request.save_as, request.force];
  kept.timeout_s = request.timeout_s ?? kept.timeout_s;

  const timeline = timelineOf(kept.task);
  const means = { ...(await meansFor(context, kept)), onStep: timeline.onStep };
  const pause_after_s = request.pause_after_s ?? (context.via === "mcp" ? MCP_PAUSE_SECONDS : undefined);
  const result = await kept.run.go(means, { ...request, pause_after_s });
  keep(kept);
  timeline.onEnd(result);
  return { ...result, recipe: await saveOutcome(kept, result) };
}
