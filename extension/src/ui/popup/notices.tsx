import type { JSX } from "preact";
import { callWorker } from "../shared/link.ts";
import { useView } from "../shared/view.tsx";

export function Notices(): JSX.Element {
  const { words, policy, prompts } = useView();
  const { power } = words;
  return (
    <>
      {policy.storage_fault && (
        <div class="notice danger" role="alert">
          <p class="strong">{power.damaged}</p>
          <p class="small muted" lang="en">
            {policy.storage_fault}
          </p>
        </div>
      )}
      {policy.unattended && policy.enabled && <p class="notice warning">{power.unattended}</p>}
      {prompts.length > 0 && (
        <div class="notice warning row" role="alert">
          <p class="grow strong">{power.waiting(prompts.length)}</p>
          <button type="button" onClick={() => callWorker("show_prompt", {})}>
            {power.review}
          </button>
        </div>
      )}
    </>
  );
}
