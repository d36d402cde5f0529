import { useLayoutEffect, useState } from "preact/hooks";

const QUIET_MS = 700;
const NAVIGATION_KEYS = new Set(["Tab", "Shift", "Enter", " "]);

/**
 * Whether input can be taken as meant for this prompt. The window comes up over whatever the user was doing, so that
 * holds only after a quiet moment: since it appeared or got the focus, and since any typing or early click.
 */
export function useArmed(): { armed: boolean; isArmed(): boolean } {
  const [armed, setArmed] = useState(false);
  // A render comes too late for the click whose own press has just disarmed the window.
  const [now] = useState({ armed: false, pressedEarly: false });
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const set = (value: boolean): void => {
      now.armed = value;
      setArmed(value);
    };
    const wait = (): void => {
      set(false);
      clearTimeout(timer);
      timer = setTimeout(set, QUIET_MS, true);
    };
    const press = (stray: boolean): void => {
      now.pressedEarly = stray || !now.armed;
      if (now.pressedEarly) wait();
    };
    const mounted = new AbortController();
    const options = { signal: mounted.signal };
    addEventListener("focus", wait, options);
    addEventListener("pointerdown", () => press(false), options);
    addEventListener("keydown", ({ key, repeat }) => press(repeat || !NAVIGATION_KEYS.has(key)), options);
    // A screen reader clicks without a press, so an early press must not outlive its release.
    const release = (): void => void setTimeout(() => Object.assign(now, { pressedEarly: false }));
    addEventListener("pointerup", release, options);
    addEventListener("keyup", release, options);
    wait();
    return () => {
      mounted.abort();
      clearTimeout(timer);
    };
  }, []);
  return { armed, isArmed: () => now.armed && !now.pressedEarly };
}
