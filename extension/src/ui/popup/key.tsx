import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { Prose } from "../shared/prose.tsx";
import { useView } from "../shared/view.tsx";

/** Where the key is, and the buttons that change it. The key itself never comes here. */
export function Key(): JSX.Element {
  const { words, keyChange, language } = useView();
  const { value: info, error } = useAnswer(() => callWorker("key_info", {}), [keyChange.ended]);
  const [confirming, setConfirming] = useState(false);
  if (!info) return <Problem error={error} />;
  const { key } = words;
  const hint = [
    keyChange.asking && key.asking,
    info.source === "environment" && key.overridden,
    !info.keychain && key.noKeychain,
    !info.prompt && key.noPrompt,
  ].find(Boolean);

  function remove(): void {
    if (confirming) void callWorker("key_remove", {});
    setConfirming(!confirming);
  }

  return (
    <div class="key stack">
      <div class="row">
        <div class="grow">
          <p>{key.heading}</p>
          <p class={info.source ? "small dot good" : "small dot"} aria-live="polite">
            {info.source ? key.sources[info.source] : key.missing}
          </p>
        </div>
        {info.keychain && info.prompt && (
          <button
            type="button"
            class={info.source ? "" : "primary"}
            disabled={keyChange.asking}
            onClick={() => callWorker("key_set", { language })}
          >
            {info.stored ? key.replace : key.set}
          </button>
        )}
        {info.stored && (
          <button type="button" class="danger" onClick={remove} onBlur={() => setConfirming(false)}>
            {confirming ? key.confirmRemove : key.remove}
          </button>
        )}
      </div>
      {hint && (
        <p class="small muted" role="status">
          <Prose text={hint} />
        </p>
      )}
      <Problem error={keyChange.error} />
    </div>
  );
}
