import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ALL_SITES } from "../../../../packages/core/src/protocol/policy.ts";
import { siteName } from "../shared/format.ts";
import { useAttempt } from "../shared/hooks.ts";
import { IconButton } from "../shared/icon.tsx";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

export function Grants(): JSX.Element {
  const { words, grants } = useView();
  const { attempt, error } = useAttempt();
  const [typed, setTyped] = useState("");
  const { settings } = words;
  const sites = grants.filter(({ site }) => site !== ALL_SITES);
  const allSites = sites.length < grants.length;
  const allow = (site: string) => attempt(callWorker("grant", { site, scope: "always" }));
  const revoke = (site: string) => attempt(callWorker("revoke", { site }));

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    const { error: refused } = await allow(typed.includes("://") ? typed.trim() : `https://${typed.trim()}`);
    if (!refused) setTyped("");
  }

  return (
    <section>
      <h2>{settings.grants}</h2>
      {grants.length === 0 && <p class="muted">{settings.noGrants}</p>}
      <ul class="list">
        {sites.map(({ site, scope, task }) => (
          <li key={`${site} ${scope} ${task}`} class="row" data-site={site} data-scope={scope}>
            <span class="grow">{siteName(site)}</span>
            <span class="small muted" title={task}>
              {words.site.scopes[scope]}
            </span>
            <IconButton icon="failed" label={words.site.removeNamed(site)} onClick={() => revoke(site)} />
          </li>
        ))}
      </ul>
      <form class="row" onSubmit={add}>
        <input
          type="text"
          name="site"
          class="grow"
          aria-label={settings.newSite}
          placeholder="example.com"
          spellcheck={false}
          autocomplete="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">{settings.add}</button>
      </form>
      <Problem error={error} />
      <label class="row check" data-site={ALL_SITES} data-scope={allSites ? "always" : undefined}>
        <input
          type="checkbox"
          name="all-sites"
          checked={allSites}
          onChange={() => (allSites ? revoke : allow)(ALL_SITES)}
        />
        {settings.allSites}
      </label>
    </section>
  );
}
