import type { JSX } from "preact";
import { useView } from "./view.tsx";

export function Logo(): JSX.Element {
  const { policy } = useView();
  return <img class="logo" src={`icons/${policy.enabled ? "on" : "off"}.svg`} alt="" />;
}
