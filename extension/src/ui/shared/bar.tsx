import type { JSX } from "preact";

/** A picture of a figure that stands beside it as text. */
export function Bar({ fraction }: { fraction: number }): JSX.Element {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${Math.min(fraction, 1) * 100}%`, minWidth: fraction > 0 ? "3px" : "0" }} />
    </span>
  );
}
