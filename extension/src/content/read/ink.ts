import { type Box, hasArea, intersect } from "../dom/box.ts";
import { inherited } from "../dom/inherited.ts";
import { perTask } from "../dom/memo.ts";
import { allIn, closest } from "../dom/tree.ts";
import { rectOf, styleOf } from "../dom/visible.ts";

// Whether text stands out from what is behind it. Where that is in doubt, it does, so that no text is lost.

const TRANSPARENT = "rgba(0, 0, 0, 0)";
const WHITE = "rgb(255, 255, 255)";
/** Nobody reads through less opacity than this, or tells apart colours whose channels are this close. */
const FAINTEST = 0.05;
const NEAREST = 6;

/** What lies behind an element's content, and how much of the content shows. */
export interface Ground {
  /** A plain colour, or "" where that is not certain: anything positioned or in a grid may lie over a picture. */
  colour: string;
  opacity: number;
}

function colourBehind(style: CSSStyleDeclaration, above: string | undefined): string {
  const { backgroundImage, backgroundColor } = style;
  if (backgroundImage !== "none") return "";
  if (backgroundColor !== TRANSPARENT) return backgroundColor;
  if (above === "" || style.position !== "static" || style.display === "grid") return "";
  return above ?? (style.colorScheme === "normal" && self === top ? WHITE : "");
}

export const groundOf = inherited<Ground>((element, above) => {
  const style = styleOf(element);
  return { colour: colourBehind(style, above?.colour), opacity: Number(style.opacity) * (above?.opacity ?? 1) };
});

function channelsOf(colour: string): number[] | undefined {
  return /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour)?.slice(1).map(Number);
}

function alike(one: string, other: string): boolean {
  const [ones, others] = [channelsOf(one), channelsOf(other)];
  if (!ones || !others) return one === other;
  return ones.every((channel, at) => Math.abs(channel - (others[at] ?? 0)) <= NEAREST);
}

function alphaOf(colour: string): number {
  return Number(/(?:^rgba\(.*,| \/) ([\d.]+)\)$/.exec(colour)?.[1] ?? 1);
}

/** A page can put a picture or a video under text that is not positioned, with a negative `z-index`. */
const underlays = perTask<Box[]>(() => {
  const root = document.documentElement;
  const isUnder = ({ zIndex }: CSSStyleDeclaration): boolean => Number(zIndex) < 0;
  const pseudos = [root, document.body ?? root].flatMap((one) =>
    ["::before", "::after"].map((pseudo) => getComputedStyle(one, pseudo)),
  );
  const under = allIn(root, "*").filter((one) => isUnder(styleOf(one)));
  const everywhere = pseudos.some(isUnder) || under.some((one) => styleOf(one).position === "fixed");
  return everywhere ? [{ left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }] : under.map(rectOf);
});

function isOutlined(style: CSSStyleDeclaration): boolean {
  return style.textShadow !== "none" || Number.parseFloat(style.webkitTextStrokeWidth) > 0;
}

/** Whether an element's text is too faint to read. `ground` is that of the lines that it is in. */
export function isFaint(element: Element, ground: Ground): boolean {
  if (ground.opacity < FAINTEST) return true;
  const style = styleOf(element);
  const ink = style.webkitTextFillColor;
  const clear = alphaOf(ink) < FAINTEST;
  if (!clear && !alike(ink, ground.colour) && ink !== style.backgroundColor) return false;
  if (!(element instanceof HTMLElement) || isOutlined(style)) return false;
  if (clear) return !closest(element, (one) => styleOf(one).backgroundClip === "text");
  const box = rectOf(element);
  return alike(ink, groundOf(element).colour) && !underlays().some((under) => hasArea(intersect(under, box)));
}
