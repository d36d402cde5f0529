import type { JSX } from "preact";
import { callWorker } from "../shared/link.ts";
import { useView } from "../shared/view.tsx";

export function Tasks(): JSX.Element {
  const { words, tasks } = useView();
  return (
    <section>
      <h2>{words.tasks.heading}</h2>
      {tasks.length === 0 && <p class="muted">{words.tasks.none}</p>}
      <ul class="list">
        {tasks.map(({ name, tabs, title }) => (
          <li key={name} class="row">
            <div class="grow">
              <p class="strong clipped">{name}</p>
              <p class="small muted clipped">
                {words.tasks.tabs(tabs)}
                {title && " · "}
                <bdi>{title}</bdi>
              </p>
            </div>
            <button
              type="button"
              class="danger"
              aria-label={words.tasks.stopNamed(name)}
              onClick={() => callWorker("stop_task", { name })}
            >
              {words.tasks.stop}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
