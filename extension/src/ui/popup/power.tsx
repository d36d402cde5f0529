import type { JSX } from "preact";
import { siteName } from "../shared/format.ts";
import { useAttempt } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

export function Power(): JSX.Element {
  const { words, policy, tab, shortcut } = useView();
  const { power } = words;
  const { attempt, error } = useAttempt();
  const on = policy.enabled;
  // The site that is named here is the one that gets allowed, even if the tab has moved on since.
  const site = tab?.site;
  const whileOff = site ? power.willAllow(siteName(site)) : power.idle;
  return (
    <>
      <div class={on ? "power on" : "power"}>
        <button
          type="button"
          role="switch"
          aria-checked={on}
          aria-label={power.label}
          aria-describedby="power-hint"
          onClick={() => attempt(on ? callWorker("switch_off", {}) : callWorker("switch_on", { site }))}
        >
          <span class="power-state" aria-hidden="true">
            {on ? power.on : power.off}
          </span>
          <span class="toggle" />
        </button>
        <p id="power-hint">{on ? power.working : whileOff}</p>
        {on && shortcut && (
          <p class="small">
            <kbd>{shortcut}</kbd> {power.shortcut}
          </p>
        )}
      </div>
      <Problem error={error} />
    </>
  );
}
