import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Settings } from "../../../packages/core/src/protocol/settings.ts";
import { findKey } from "../credentials/key.ts";
import type { HostContext } from "../host/context.ts";
import { onPolicyChange, readySettings } from "../host/policy.ts";
import { type Model, type ModelChoice, modelUnder } from "./model.ts";

let http: Promise<typeof import("./http.ts")> | undefined;

function warm(): void {
  http ??= import("./http.ts");
  void http.then(({ keepWarm }) => keepWarm(() => findKey({ dotenv: false })));
}

// The readiness check has just opened the connection. While OFF, nothing is sent.
onPolicyChange(({ enabled, settings, activation }) => {
  if (enabled && settings.provider === "jev" && activation.state === "ready") warm();
  else void http?.then(({ letCool }) => letCool());
});

/**
 * The model for a client's call, once Jevtab is ON and ready. The popup chooses the provider. A caller may shorten its
 * timeout, and name a model only where the popup names none.
 */
export async function hostModel(
  context: Pick<HostContext, "worker">,
  asked: ModelChoice = {},
): Promise<Model & { settings: Settings }> {
  const settings = await readySettings(context);
  if (asked.provider && asked.provider !== settings.provider)
    throw new JevtabError("bad_input", `The user has chosen the provider ${settings.provider} in Jevtab's popup.`, {
      fix: "Leave `provider` out. It applies only where no browser is used, as in `jevtab mcp --standalone`.",
    });
  if (settings.provider === "jev") warm();
  const model = settings.model || (asked.model ?? "");
  const timeout_s = Math.min(settings.timeout_s, asked.timeout_s ?? settings.timeout_s);
  return { ...modelUnder({ ...settings, model, timeout_s }), settings };
}
