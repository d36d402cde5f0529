import type { ComponentChildren, JSX } from "preact";
import type { Prompt } from "../../../../packages/core/src/protocol/policy.ts";
import { useView } from "../shared/view.tsx";

/** What is asked. The site comes before the page's own words, so that they cannot push it out of sight. */
export function Particulars({ prompt }: { prompt: Prompt }): JSX.Element {
  const words = useView().words.prompt;
  const step = prompt.kind === "approval" ? prompt : undefined;
  return (
    <dl class="particulars">
      <Fact name={words.site} main={!step}>
        {prompt.site}
      </Fact>
      {step?.paths && (
        <Fact name={words.files}>
          {step.paths.map((path) => (
            <code key={path}>{path}</code>
          ))}
        </Fact>
      )}
      {step && (
        <Fact name={words.actions[step.action]} main>
          {step.key && <kbd>{step.key}</kbd>} <bdi>{step.target || words.unnamed}</bdi>
        </Fact>
      )}
      {step?.sums?.[0] && <Fact name={words.sums}>{step.sums.join(" · ")}</Fact>}
      {step?.context && <Fact name={words.context}>{step.context}</Fact>}
      <Fact name={words.task}>{prompt.task}</Fact>
    </dl>
  );
}

function Fact({ name, main, children }: { name: string; main?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{name}</dt>
      <dd class={main ? "main" : undefined}>{children}</dd>
    </div>
  );
}
