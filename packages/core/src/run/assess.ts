import { situationOf } from "./choose.ts";
import type { Lane } from "./lane.ts";
import { endingOf, Stop } from "./stop.ts";

/** The closing question. It can withhold a success, and never grants one. */
export async function assess(lane: Lane): Promise<void> {
  const situation = situationOf(lane, await lane.page());
  const { complete } = await lane
    .consult((decider, signal) => decider.assess(situation, signal))
    .catch((thrown) => {
      const { status, reason, ...more } = endingOf(thrown);
      if (status !== "provider_error" && status !== "invalid_choice") throw thrown;
      throw new Stop("assessment_failed", `The closing assessment failed. ${reason}`, more);
    });
  if (complete === undefined) {
    const fix = "Leave out `assess`, or choose the `jev` provider.";
    throw new Stop("assessment_failed", "This provider cannot judge whether a goal is complete.", { fix });
  }
  lane.course.assessment = complete;
  const threshold = await lane.course.threshold();
  if (complete >= threshold) return;
  const reason = `The probability that the goal is complete is ${complete.toFixed(2)}, below ${threshold}.`;
  throw new Stop("assessment_uncertain", reason, { fix: "Check the page." });
}
