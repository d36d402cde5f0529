import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Prompt, PromptAnswer } from "../../../../packages/core/src/protocol/policy.ts";
import { useAttempt } from "../shared/hooks.ts";
import { Icon } from "../shared/icon.tsx";
import { callWorker } from "../shared/link.ts";
import { Logo } from "../shared/logo.tsx";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";
import { useArmed } from "./armed.ts";
import { Countdown } from "./countdown.tsx";
import { Particulars } from "./particulars.tsx";

/** Refusing comes first, so that Tab and then Enter is never a yes. */
const BUTTONS: Record<Prompt["kind"], [PromptAnswer, string][]> = {
  approval: [
    ["refuse", ""],
    ["approve", "primary"],
  ],
  grant: [
    ["refuse", ""],
    ["task", "primary"],
    ["always", "plain"],
    ["all", "plain"],
  ],
};

export function Question({ prompt, queued }: { prompt: Prompt; queued: number }): JSX.Element {
  const words = useView().words.prompt;
  const { armed, isArmed } = useArmed();
  const { attempt, error } = useAttempt();
  const heading = useRef<HTMLHeadingElement>(null);
  const answer = (given: PromptAnswer) => attempt(callWorker("answer", { id: prompt.id, answer: given }));
  useLayoutEffect(() => {
    heading.current?.focus();
    const refuseOnEscape = ({ key }: KeyboardEvent): void => void (key === "Escape" && isArmed() && answer("refuse"));
    addEventListener("keydown", refuseOnEscape, true);
    return () => removeEventListener("keydown", refuseOnEscape, true);
  }, []);
  const approval = prompt.kind === "approval";
  return (
    <>
      <header class="top">
        <Logo />
        <p class="grow strong">Jevtab</p>
        {queued > 0 && <p class="chip">{words.queued(queued)}</p>}
      </header>
      <main class={prompt.kind} data-prompt={prompt.id}>
        <div class="ask">
          <span class="emblem">
            <Icon name={approval ? "warning" : "globe"} />
          </span>
          <div>
            <h1 ref={heading} tabIndex={-1} aria-describedby="why">
              {approval ? words.approvalTitle : words.grantTitle}
            </h1>
            <p id="why">{approval ? words.reasons[prompt.reason] : words.grantWhy}</p>
          </div>
        </div>
        <Particulars prompt={prompt} />
        <p class="small muted">
          {approval ? words.approvalNote : words.grantNote} <Countdown until={prompt.expires_at} />
        </p>
        <Problem error={error} />
        <div class="answers">
          {BUTTONS[prompt.kind].map(([given, look]) => (
            <button
              key={given}
              type="button"
              class={look}
              value={given}
              aria-disabled={!armed}
              onClick={() => isArmed() && answer(given)}
            >
              {words.answers[given]}
            </button>
          ))}
        </div>
      </main>
    </>
  );
}
