import type { Client } from "../client/client.ts";
import { type LaunchedBrowser, type LaunchOptions, launch } from "../launch/launch.ts";

/** Gives the profile id of an agent's own browser, which starts at the first call and again if it has been closed. */
export function ownBrowser(options: LaunchOptions, client: Client, stop: AbortSignal): () => Promise<string> {
  let browser: Promise<LaunchedBrowser> | undefined;
  const forget = (): void => {
    browser = undefined;
  };
  return async () => {
    if (!browser) {
      browser = launch({ ...options, reserved: true }, client, stop);
      browser.then(({ exited }) => exited).then(forget, forget);
    }
    return (await browser).ready.profile_id;
  };
}
