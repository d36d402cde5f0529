import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Logo } from "../shared/logo.tsx";
import { useView } from "../shared/view.tsx";
import { Elements } from "./elements.tsx";
import { Health } from "./health.tsx";
import { Playground } from "./playground.tsx";
import { Timeline } from "./timeline.tsx";

const PARTS = ["timeline", "elements", "playground", "health"] as const;
type Part = (typeof PARTS)[number];

export function Panel(): JSX.Element {
  const { words, policy } = useView();
  const [shown, setShown] = useState<Part>("timeline");
  const { state } = policy.activation;

  function move({ key }: KeyboardEvent): void {
    const index = PARTS.indexOf(shown);
    const to = { ArrowLeft: index - 1, ArrowRight: (index + 1) % PARTS.length, Home: 0, End: -1 }[key];
    const next = to === undefined ? undefined : PARTS.at(to);
    if (!next) return;
    setShown(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  return (
    <>
      <header>
        <div class="top">
          <Logo />
          <h1>{words.panel.heading}</h1>
          <p class={`chip ${{ ready: "good", failed: "danger", checking: "", unverified: "" }[state]}`} role="status">
            {policy.enabled ? `${words.power.on} · ${words.readiness.states[state]}` : words.power.off}
          </p>
        </div>
        <div class="tabs" role="tablist" aria-label={words.panel.heading} onKeyDown={move}>
          {PARTS.map((part) => (
            <button
              key={part}
              type="button"
              role="tab"
              id={`tab-${part}`}
              aria-selected={part === shown}
              aria-controls="part"
              tabIndex={part === shown ? 0 : -1}
              onClick={() => setShown(part)}
            >
              {words.panel.parts[part]}
            </button>
          ))}
        </div>
      </header>
      <main>
        <div id="part" role="tabpanel" aria-labelledby={`tab-${shown}`}>
          {shown === "timeline" && <Timeline />}
          {shown === "elements" && <Elements />}
          {/* It stays mounted, so that a goal survives a look at the elements. */}
          <div hidden={shown !== "playground"}>
            <Playground />
          </div>
          {shown === "health" && <Health />}
        </div>
      </main>
    </>
  );
}
