import type { JSX } from "preact";

/** Strokes on a grid of 20. */
const PATHS = {
  passed: "M5 10.5l3.2 3.2L15 6.5",
  failed: "M6 6l8 8M14 6l-8 8",
  skipped: "M6 10h8",
  pending: "",
  checking: "M10 4a6 6 0 1 1-6 6",
  back: "M12 4l-6 6 6 6",
  settings: "M3 6h7M14 6h3M3 14h3M10 14h7M10 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  pulse: "M2 10h3.5L8 4l4 12 2.5-6H18",
  refresh: "M16 10a6 6 0 1 1-1.9-4.4L16 7.5M16 3.5v4h-4",
  warning: "M10 3l7.5 13.5h-15zM10 8.5v3.5M10 14.2v.1",
  globe: "M2.5 10a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0h15M10 2.5c-4 4.5-4 10.5 0 15 4-4.5 4-10.5 0-15",
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: keyof typeof PATHS; label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
