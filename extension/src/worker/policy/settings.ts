import * as z from "zod";
import { parse } from "../../../../packages/core/src/protocol/parse.ts";
import { type Settings, settings } from "../../../../packages/core/src/protocol/settings.ts";
import { changeState, loaded, state } from "./state.ts";

export function currentSettings(): Settings {
  const { stored, session } = state;
  return { ...stored.settings, provider: session.provider ?? stored.settings.provider };
}

/** Changes the settings that `patch` names. If any is out of range, it throws and all stay as they were. */
export async function changeSettings(patch: unknown): Promise<void> {
  await loaded;
  const named = parse(z.partialRecord(settings.keyof(), z.union([z.string(), z.number()])), patch, "The setting");
  await changeState({
    stored: { settings: parse(settings, { ...state.stored.settings, ...named }, "The setting") },
    // The user's choice replaces a launch order's.
    session: "provider" in named ? { provider: undefined } : undefined,
  });
}
