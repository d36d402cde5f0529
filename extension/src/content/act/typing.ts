import { watchChanges } from "./changes.ts";
import { guard, KEY_EVENTS } from "./guard.ts";

/** Resolves when a person types in this frame. Once the page has loaded, it also learns what changes by itself. */
export function awaitTyping(connection: AbortSignal): Promise<null> {
  const listening = { capture: true, signal: connection };
  const watch = (): void => void requestIdleCallback(() => watchChanges(connection));
  if (document.readyState === "complete") watch();
  else addEventListener("load", watch, { once: true, signal: connection });
  return new Promise((resolve) => {
    const onInput = ({ isTrusted }: Event): void => {
      if (isTrusted && guard()?.aim.events !== KEY_EVENTS) resolve(null);
    };
    addEventListener("beforeinput", onInput, listening);
  });
}
