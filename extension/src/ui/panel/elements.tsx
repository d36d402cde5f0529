import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../shared/hooks.ts";
import { IconButton } from "../shared/icon.tsx";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";
import { ElementTable } from "./element-table.tsx";
import { LeftOutTable } from "./left-out-table.tsx";

export function Elements(): JSX.Element {
  const { tab } = useView();
  return tab?.site ? <TabElements key={tab.id} tab={tab.id} /> : <Problem error={{ code: "no_tab", message: "" }} />;
}

function TabElements({ tab }: { tab: number }): JSX.Element {
  const { words, tab: front, policy, grants } = useView();
  const { elements } = words.panel;
  const [filter, setFilter] = useState("");
  const [looks, setLooks] = useState(0);
  const { value, error } = useAnswer(
    (signal) => Promise.all([callWorker("table", { tab }, { signal }), callWorker("left_out", { tab }, { signal })]),
    [front?.url, front?.loading, policy.enabled, grants.length, looks],
  );
  const matching = <Row extends { role: string; label: string; ref?: string }>(rows: Row[]): Row[] =>
    rows.filter(({ ref = "", role, label }) => `${ref} ${role} ${label}`.toLowerCase().includes(filter.toLowerCase()));
  const [observation, leftOut = []] = value ?? [];
  // The user may have scrolled or changed the page while the pointer was there.
  return (
    <section onPointerEnter={() => setLooks(looks + 1)}>
      <div class="row">
        <input
          type="search"
          class="grow"
          aria-label={elements.filter}
          placeholder={elements.filter}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <IconButton icon="refresh" label={elements.refresh} onClick={() => setLooks(looks + 1)} />
      </div>
      <Problem error={error} />
      {observation && (
        <>
          <p class="small muted">{elements.hint}</p>
          <ElementTable tab={tab} rows={matching(observation.elements)} />
          {observation.omitted > 0 && <p class="small muted">{elements.omitted(observation.omitted)}</p>}
          <LeftOutTable rows={matching(leftOut)} />
        </>
      )}
    </section>
  );
}
