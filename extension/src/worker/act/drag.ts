import type { Point } from "../../links/page/act.ts";
import type { TabDebugger } from "../debugger/session.ts";
import { type Acting, unlessAnswered } from "./acting.ts";
import { aimPointer, gated, locate, type PointerAimed, persisting, targetOf } from "./aim.ts";
import { deliver } from "./deliver.ts";
import { type Command, mouse, sendAll } from "./input.ts";

const DRAG_STEPS = 5;
/** Far enough for the browser to take it for a drag, in pixels. */
const FIRST_MOVE = 8;
/** A press and release this close together are a click. */
const CLICK_DISTANCE = 10;
const HELD = { button: "left", buttons: 1, force: 0.5 };

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Presses, moves and releases. The browser hands an HTML drag over to the debugger, which must then drive it. */
async function trustedDrag(
  acting: Acting,
  session: TabDebugger,
  source: PointerAimed,
  guess: Point,
  end: () => Promise<Point>,
): Promise<void> {
  const send = (...commands: Command[]): Promise<unknown> => acting.await(sendAll(session, commands));
  const { promise: intercepted, resolve } = Promise.withResolvers<{ data: object }>();
  const stopListening = session.on("Input.dragIntercepted", resolve);
  const from = source.point;
  let release = mouse("mouseReleased", from, { button: "left", clickCount: 1 });
  try {
    await send(
      ["Input.setInterceptDrags", { enabled: true }],
      mouse("mouseMoved", from),
      mouse("mousePressed", from, { ...HELD, clickCount: 1 }),
    );
    if ((await acting.ask(source.frame, "drag_begun", {})).arrival !== "seen") return;
    // The drag must begin before anything scrolls, or the browser looks for what was pressed in the wrong place.
    const distance = Math.hypot(guess.x - from.x, guess.y - from.y);
    await send(mouse("mouseMoved", between(from, guess, Math.min(FIRST_MOVE / distance, 1)), HELD));
    const to = await end();
    release = mouse("mouseReleased", to, { button: "left", clickCount: 1 });
    // The browser merges moves that are sent together, and a page may need several.
    for (let step = 1; step <= DRAG_STEPS; step++) {
      if ((await acting.ask(source.frame, "drag_begun", {})).html) {
        const { data } = await acting.await(intercepted);
        for (const type of ["dragEnter", "dragOver", "drop"])
          await send(["Input.dispatchDragEvent", { type, ...to, data }]);
        return;
      }
      await send(mouse("mouseMoved", between(from, to, step / DRAG_STEPS), HELD));
    }
    await send(mouse("mouseMoved", to, HELD));
  } finally {
    stopListening();
    session.post("Input.setInterceptDrags", { enabled: false });
    await send(release);
  }
}

export function drag(acting: Acting): Promise<void> {
  const { to_ref, to_x, to_y } = acting.order;
  return deliver(acting, async (careful) => {
    const destination = await locate(acting, to_ref, to_x, to_y);
    const aimSource = async (): Promise<PointerAimed> => aimPointer(acting, await targetOf(acting), "drag", careful);
    await persisting(aimSource);
    const drop = await gated(acting, { kind: "drop" }, () => aimPointer(acting, destination, "drop", careful));
    let source = await persisting(aimSource);
    const short = Math.hypot(source.point.x - drop.point.x, source.point.y - drop.point.y) < CLICK_DISTANCE;
    // A drag that stays within one control clicks it, however long it is.
    if (short || source.facts.label === drop.facts.label) {
      source = await gated(acting, { kind: "click" }, aimSource);
    }
    Object.assign(acting.answer, { hit: source.hit, dropped_on: drop.hit });
    // The two may not fit the viewport together, so the end is found again once the drag has begun.
    const end = async (): Promise<Point> =>
      to_ref ? (await aimPointer(acting, destination, "drop", false)).point : drop.point;
    const session = await (source.frame === drop.frame
      ? acting.workingDebugger()
      : acting.debugger("A drag between frames"));
    acting.begin();
    if (session) {
      await trustedDrag(acting, session, source, drop.point, end).catch(unlessAnswered);
    } else {
      acting.answer.trusted = false;
      await acting.ask(source.frame, "imitate_drag", { to: drop.local }).catch(unlessAnswered);
    }
    return source.frame;
  });
}
