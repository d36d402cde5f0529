import type { JSX } from "preact";
import { settings as schema } from "../../../../packages/core/src/protocol/settings.ts";
import { useAttempt } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { Segments } from "../shared/segments.tsx";
import { useView } from "../shared/view.tsx";
import { Field } from "./field.tsx";
import { Grants } from "./grants.tsx";
import { Key } from "./key.tsx";

export function Settings(): JSX.Element {
  const { words, policy } = useView();
  const { attempt, error } = useAttempt();
  const { provider, language } = policy.settings;
  const { settings } = words;
  const change = (patch: Record<string, string>) => attempt(callWorker("change_settings", patch));
  return (
    <main data-provider={provider} data-language={language}>
      <section>
        <div class="row">
          <h2 class="grow">{settings.provider}</h2>
          <Segments
            label={settings.provider}
            options={settings.providers}
            value={provider}
            onChange={(chosen) => change({ provider: chosen })}
          />
        </div>
        <p class="small muted">{settings.providerHints[provider]}</p>
        <Problem error={error} />
        {provider === "jev" && <Key />}
      </section>
      <section>
        <Field name="model" />
        <Field name="min_confidence" />
        <Field name="timeout_s" />
        <Field name="daily_cap_usd" />
        <label class="row field">
          <span class="grow">{settings.language}</span>
          <select
            name="language"
            value={language}
            onChange={(event) => change({ language: event.currentTarget.value })}
          >
            {schema.shape.language.unwrap().options.map((option) => (
              <option key={option} value={option}>
                {settings.languages[option]}
              </option>
            ))}
          </select>
        </label>
      </section>
      <Grants />
    </main>
  );
}
