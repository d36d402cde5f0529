import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fromFailure, hasCode, JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { LaunchOrder } from "../../../packages/core/src/protocol/links/host/session.ts";
import type { Provider } from "../../../packages/core/src/protocol/settings.ts";
import { siteToLoad } from "../../../packages/core/src/text/site.ts";
import { sleep } from "../../../packages/core/src/time.ts";
import type { Client } from "../client/client.ts";
import { builtPath } from "../store/built.ts";
import { startBrowser } from "./browser-process.ts";
import { findBrowser } from "./find-browser.ts";
import { prepareProfile } from "./profile.ts";

const READY_WITHIN_MS = 60_000;
const POLL_MS = 25;

export interface LaunchOptions {
  url?: string;
  headless?: boolean;
  unattended?: boolean;
  provider?: Provider;
  profile?: string;
  windowSize?: string;
  reserved?: boolean;
}

export interface LaunchedBrowser {
  ready: { status: "ready"; profile_id: string; pid: number | undefined; profile: string; tab?: string; url?: string };
  /** Resolves once the browser has gone and its temporary profile is removed. */
  exited: Promise<void>;
}

function flagsFor({ headless, windowSize = "1280x800" }: LaunchOptions, profile: string): string[] {
  const noDisplay = process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  return [
    `--user-data-dir=${profile}`,
    `--window-size=${windowSize.replace(/x/i, ",")}`,
    ...(headless || noDisplay ? ["--headless"] : []),
  ];
}

async function untilReady(client: Client, profile_id: string, signal: AbortSignal): Promise<void> {
  for (const deadline = Date.now() + READY_WITHIN_MS; Date.now() < deadline; await sleep(POLL_MS, signal)) {
    const status = await client.call("status", { profile_id }, { signal }).catch((thrown) => {
      if (!hasCode(thrown, "no_browser", "link_lost")) throw thrown;
    });
    if (status?.execution_ready) return;
    if (status?.activation.state === "failed") throw fromFailure(status.activation);
  }
  throw new JevtabError("launch_failed", "The browser started, but Jevtab never became ready in it.", {
    fix: "A Snap or Flatpak browser cannot start the host. Name another in JEVTAB_BROWSER.",
  });
}

/** Starts a separate browser with Jevtab ON, and opens the URL as the client's current tab. `signal` closes it. */
export async function launch(options: LaunchOptions, client: Client, signal: AbortSignal): Promise<LaunchedBrowser> {
  const { url, unattended = false, reserved = false, provider } = options;
  const id = `launch-${randomBytes(3).toString("hex")}`;
  const order: LaunchOrder = { id, unattended, reserved, provider, site: url && siteToLoad(url) };
  // Without a browser, this fails before a profile folder is made.
  findBrowser();
  const profile = options.profile ? resolve(options.profile) : await mkdtemp(join(tmpdir(), "jevtab-profile-"));
  const tidyUp = async (): Promise<void> => {
    if (!options.profile) await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  };
  await prepareProfile(profile, builtPath("host.js")).catch((thrown) => tidyUp().then(() => Promise.reject(thrown)));

  const env = { ...process.env, JEVTAB_LAUNCH: JSON.stringify(order) };
  const browser = startBrowser(builtPath("extension"), flagsFor(options, profile), env);
  const gone = new AbortController();
  const exited = browser.exited.then(async (said) => {
    gone.abort(new JevtabError("launch_failed", `The browser exited. ${said}`.trim()));
    await tidyUp();
  });
  browser.loaded.catch((error) => gone.abort(error));
  signal.addEventListener("abort", browser.close, { signal: gone.signal });
  try {
    await untilReady(client, id, AbortSignal.any([signal, gone.signal]));
    const page = url ? await client.call("open", { url, front: true, profile_id: id }, { signal }) : undefined;
    return {
      ready: { status: "ready", profile_id: id, pid: browser.pid, profile, tab: page?.tab, url: page?.url },
      exited,
    };
  } catch (thrown) {
    browser.close();
    await exited;
    throw thrown;
  }
}
