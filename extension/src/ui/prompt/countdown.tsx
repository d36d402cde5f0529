import type { JSX } from "preact";
import { useAnswer } from "../shared/hooks.ts";
import { useView } from "../shared/view.tsx";

export function Countdown({ until }: { until: number }): JSX.Element {
  const { words } = useView();
  const { value: now = Date.now() } = useAnswer(async () => Date.now(), [], 1000);
  const seconds = Math.max(0, Math.round((until - now) / 1000));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return <span role="timer">{words.prompt.expires(time)}</span>;
}
