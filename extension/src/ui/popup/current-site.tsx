import type { JSX } from "preact";
import { ALL_SITES, type Grant } from "../../../../packages/core/src/protocol/policy.ts";
import { siteName } from "../shared/format.ts";
import { useAttempt } from "../shared/hooks.ts";
import { callWorker } from "../shared/link.ts";
import { Problem } from "../shared/problem.tsx";
import { useView } from "../shared/view.tsx";

const WIDEST_FIRST: Grant["scope"][] = ["always", "until_off", "task"];

export function CurrentSite(): JSX.Element {
  const { words, tab } = useView();
  return (
    <section>
      <h2>{words.site.heading}</h2>
      {tab?.site ? <SiteGrant site={tab.site} /> : <p class="muted">{words.site.none}</p>}
    </section>
  );
}

function SiteGrant({ site }: { site: string }): JSX.Element {
  const { words, grants, policy } = useView();
  const { attempt, error } = useAttempt();
  const own = grants.filter((grant) => grant.site === site);
  const scope = WIDEST_FIRST.find((wanted) => own.some((grant) => grant.scope === wanted));
  const byAll = policy.unattended || grants.some((grant) => grant.site === ALL_SITES);
  const allow = (chosen: "always" | "until_off") => () => attempt(callWorker("grant", { site, scope: chosen }));
  const ownStatus = scope ? words.site.scopes[scope] : words.site.notAllowed;
  return (
    <>
      <p class="strong">{siteName(site)}</p>
      <div class="row">
        <p class={scope || byAll ? "grow dot good" : "grow dot"} aria-live="polite">
          {byAll ? words.site.byAll : ownStatus}
        </p>
        {!byAll && policy.enabled && !scope && (
          <button type="button" onClick={allow("until_off")}>
            {words.site.allow}
          </button>
        )}
        {!byAll && scope !== "always" && (
          <button type="button" onClick={allow("always")}>
            {words.site.always}
          </button>
        )}
        {!byAll && scope && (
          <button type="button" onClick={() => attempt(callWorker("revoke", { site }))}>
            {words.site.remove}
          </button>
        )}
      </div>
      <Problem error={error} />
    </>
  );
}
