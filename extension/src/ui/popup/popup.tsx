import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import browser from "webextension-polyfill";
import { IconButton } from "../shared/icon.tsx";
import { Logo } from "../shared/logo.tsx";
import { useView } from "../shared/view.tsx";
import { CurrentSite } from "./current-site.tsx";
import { Notices } from "./notices.tsx";
import { Power } from "./power.tsx";
import { Readiness } from "./readiness.tsx";
import { Settings } from "./settings.tsx";
import { Spending } from "./spending.tsx";
import { Tasks } from "./tasks.tsx";

export function Popup(): JSX.Element {
  const { words, policy } = useView();
  const [screen, setScreen] = useState<"home" | "settings">();
  // The button that was pressed has gone, so the keyboard goes to the one that leads back.
  useEffect(() => {
    if (screen) document.querySelector<HTMLElement>("header button:last-of-type")?.focus();
  }, [screen]);

  if (screen === "settings") {
    return (
      <>
        <header class="top">
          <IconButton icon="back" label={words.settings.back} onClick={() => setScreen("home")} />
          <h1>{words.settings.heading}</h1>
        </header>
        <Settings />
      </>
    );
  }
  return (
    <>
      <header class="top">
        <Logo />
        <h1>Jevtab</h1>
        <IconButton icon="pulse" label={words.panel.heading} onClick={openPanel} />
        <IconButton icon="settings" label={words.settings.heading} onClick={() => setScreen("settings")} />
      </header>
      <main>
        <Power />
        <Notices />
        {policy.enabled && <Readiness />}
        <CurrentSite />
        {policy.enabled && <Tasks />}
        <Spending />
      </main>
    </>
  );
}

async function openPanel(): Promise<void> {
  try {
    const { id = chrome.windows.WINDOW_ID_CURRENT } = await browser.windows.getCurrent();
    await chrome.sidePanel.open({ windowId: id });
  } catch {
    // Some browsers have no side panel.
    await browser.tabs.create({ url: "panel.html" });
  }
  window.close();
}
