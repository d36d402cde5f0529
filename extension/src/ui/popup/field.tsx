import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { settings as schema } from "../../../../packages/core/src/protocol/settings.ts";
import { useAttempt } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

type Name = "model" | "min_confidence" | "timeout_s" | "daily_cap_usd";

/** A setting that is typed. It is saved on Enter or on leaving it, and then shows what the worker holds. */
export function Field({ name }: { name: Name }): JSX.Element {
  const { words, policy } = useView();
  const { attempt, error, value: saved } = useAttempt<boolean>();
  const [draft, setDraft] = useState<string>();
  const range = name === "model" ? undefined : schema.shape[name].unwrap();
  const outOfRange = range && error?.code === "bad_input";

  async function save(text: string): Promise<void> {
    // `Number` reads a blank as 0. Sent as text, it is refused.
    const value = range && text.trim() ? Number(text) : text;
    await attempt(callWorker("change_settings", { [name]: value }).then(() => true));
    setDraft(undefined);
  }

  return (
    <>
      <div class="row field">
        <label class="grow" for={name}>
          {words.settings[name]}
        </label>
        <span class="small saved" role="status">
          {saved && draft === undefined && words.settings.saved}
        </span>
        <input
          type="text"
          id={name}
          name={name}
          inputMode={range ? "decimal" : "text"}
          placeholder={range ? undefined : words.settings.defaultModel}
          spellcheck={false}
          autocomplete="off"
          value={draft ?? policy.settings[name]}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => save(event.currentTarget.value)}
        />
      </div>
      {outOfRange ? (
        <p class="notice danger" role="alert">
          {words.settings.outOfRange(range.minValue ?? 0, range.maxValue ?? 0)}
        </p>
      ) : (
        <Problem error={error} />
      )}
    </>
  );
}
