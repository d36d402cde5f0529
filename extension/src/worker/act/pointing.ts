import type { Acting } from "./acting.ts";
import { aimPointer, gated, type PointerAimed, persisting, type Target, targetOf, toViewport } from "./aim.ts";
import { deliver, strike } from "./deliver.ts";
import { mouse, sendAll } from "./input.ts";
import { IS_MAC, parseModifiers } from "./keyboard.ts";

interface ClickOptions {
  clicks?: number;
  button?: "left" | "right";
  need?: "click" | "check" | "uncheck";
  target?: Target;
}

/** Clicks, by default the action's own target. */
export function click(
  acting: Acting,
  { clicks = 1, button = "left", need = "click", target }: ClickOptions = {},
): Promise<void> {
  const held = parseModifiers(acting.order.key?.split("+") ?? []);
  return deliver(acting, async (careful) => {
    const aim = async (): Promise<PointerAimed> =>
      aimPointer(acting, target ?? (await targetOf(acting)), need, careful);
    // A box that is as it should be gets no input, so nobody is asked about it.
    const first = await persisting(aim);
    if (first.already) return undefined;
    const unused = [first];
    const aimed = await gated(acting, { kind: "click" }, async () => unused.pop() ?? aim());
    const { frame, point, hit, already, newTab } = aimed;
    if (already) return undefined;
    acting.answer.hit = hit;
    // A plain click would bring the new tab to the front, in the middle of the user's typing.
    const behind = newTab && !acting.inFront && button === "left" && held.length === 0;
    const modifiers = behind ? [IS_MAC ? "Meta" : "Control"] : held;
    await strike(acting, frame, { kind: "pointer", clicks, button, modifiers }, point);
    return frame;
  });
}

export function hover(acting: Acting): Promise<void> {
  return deliver(acting, async (careful) => {
    const { frame, point, hit } = await persisting(async () =>
      aimPointer(acting, await targetOf(acting), "hover", careful),
    );
    acting.answer.hit = hit;
    await strike(acting, frame, { kind: "pointer", clicks: 0, button: "left", modifiers: [] }, point);
    return frame;
  });
}

export function scroll(acting: Acting): Promise<void> {
  const { ref, x, direction, amount } = acting.order;
  return deliver(acting, async () => {
    const { frame, ...target } =
      ref === undefined && x === undefined ? { frame: await acting.top() } : await targetOf(acting);
    const { moved, wheel } = await acting.byScript(() => acting.ask(frame, "scroll", { ...target, direction, amount }));
    if (!wheel) {
      acting.answer.scrolled = moved;
      return frame;
    }
    const distance = (amount ?? 120) * (/up|left|top/.test(direction ?? "") ? -1 : 1);
    const [deltaX, deltaY] = /left|right/.test(direction ?? "") ? [distance, 0] : [0, distance];
    const at = await toViewport(acting, frame, wheel);
    await acting.await(
      sendAll(await acting.debugger("Turning the wheel"), [mouse("mouseWheel", at, { deltaX, deltaY })]),
    );
    return frame;
  });
}
