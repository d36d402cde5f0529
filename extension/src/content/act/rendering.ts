import { contains } from "../dom/tree.ts";

/** A frame that is off screen, or in a hidden tab without the debugger, is not rendered and gets no callback. */
const UNRENDERED_MS = 100;

let lastRequest = 0;
let owed = false;

/** The page and the content script draw their requests' numbers from one counter, so a gap gives the page's away. */
function requestFrame(callback: () => void): number {
  const request = requestAnimationFrame(callback);
  owed ||= request !== lastRequest + 1;
  lastRequest = request;
  return request;
}

/** Notes something that the page hears of only when it next renders, such as a scroll. */
export function oweFrame(): void {
  owed = true;
}

/** Whether the page may have work waiting for its next frame. */
export function isFrameOwed(): boolean {
  cancelAnimationFrame(requestFrame(() => {}));
  return owed;
}

/** Resolves when the page next renders. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, UNRENDERED_MS);
    requestFrame(() => {
      clearTimeout(timer);
      resolve();
    });
    owed = false;
  });
}

/** The properties that decide what can be seen and hit. A fading colour holds nothing up. */
const SHAPING =
  /^(opacity|visibility|transform|translate|scale|left|right|top|bottom|margin|clipPath|gridTemplate)|(^|max)(width|height)$/i;

function shapesPage(animation: Animation, except: Element | undefined): boolean {
  const { effect } = animation;
  if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  const { endTime = 0, localTime } = effect.getComputedTiming();
  const { target } = effect;
  // A ripple inside the control that was clicked is decoration, and a spinner or a progress bar does not end soon.
  if (target !== except && except?.contains(target)) return false;
  if (Number(endTime) - Number(localTime) > 1000) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => SHAPING.test(property)));
}

/** Whether a short animation is moving or revealing an element, or something that holds it. */
export function isAnimated(element: Element): boolean {
  return document.getAnimations().some((animation) => {
    const target = animation.effect instanceof KeyframeEffect && animation.effect.target;
    return target && contains(target, element) && shapesPage(animation, undefined);
  });
}

/** Waits for the short animations that move or reveal something, and tells whether there were any. */
export async function animationsEnded(milliseconds: number, except?: Element): Promise<boolean> {
  const running = document.getAnimations().filter((animation) => shapesPage(animation, except));
  if (running.length === 0) return false;
  const { promise: late, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, milliseconds);
  await Promise.race([Promise.allSettled(running.map(({ finished }) => finished)), late]);
  clearTimeout(timer);
  return true;
}
