import type { JSX } from "preact";
import { IconButton } from "../shared/icon.tsx";
import { callWorker } from "../shared/link.ts";
import { LinkMark, shownLinks } from "../shared/links.tsx";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";
import { Key } from "./key.tsx";

export function Readiness(): JSX.Element {
  const { words, policy } = useView();
  const { readiness } = words;
  const { state, links } = policy.activation;
  const error = links.find((link) => link.error)?.error;
  const aboutKey = error?.type === "credential";
  return (
    <section class="readiness" data-state={state}>
      <div class="row">
        <h2 class="grow" aria-live="polite">
          {readiness.states[state]}
        </h2>
        <IconButton icon="refresh" label={readiness.again} onClick={() => callWorker("check", {})} />
      </div>
      <ol class="chain">
        {shownLinks(policy.activation).map(({ name, status, detail }) => (
          <li key={name} title={detail}>
            <LinkMark status={status} />
            {readiness.links[name]}
            <span class="unseen">: {readiness.statuses[status]}</span>
          </li>
        ))}
      </ol>
      <Problem error={error}>
        {aboutKey && (
          <button type="button" onClick={() => callWorker("change_settings", { provider: "local" })}>
            {readiness.useLocal}
          </button>
        )}
      </Problem>
      {aboutKey && <Key />}
    </section>
  );
}
