import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { actPageCalls } from "../../links/page/act.ts";
import type { PageHandlers } from "../context.ts";
import { rectFrom } from "../dom/box.ts";
import { elementOf } from "../dom/refs.ts";
import { noteSecrets } from "../dom/secrets.ts";
import { isShown, rectOf } from "../dom/visible.ts";
import { changeCount, nextChange, resetChanges, watchChanges } from "./changes.ts";
import { attend, type Guard, guard, report } from "./guard.ts";
import { imitate, imitateDrag } from "./imitate.ts";
import { aimKeys } from "./keys.ts";
import { aimPointer, aimThrough, frameAt } from "./pointer.ts";
import { reveal } from "./reach.ts";
import { nextFrame } from "./rendering.ts";
import { scroll } from "./scroll.ts";
import { aimSelect, findOption, selectKind } from "./select.ts";
import { settle } from "./settle.ts";
import { hasText, selectText } from "./text.ts";
import { aimUpload, giveFiles, offerPaste } from "./transfer.ts";
import { awaitTyping } from "./typing.ts";

function armed(): Guard {
  const current = guard();
  if (!current) throw new JevtabError("page_changed", "The page was replaced during the action.");
  return current;
}

/** For a handler whose answer or refusal may quote the page. */
function redacting<Args extends unknown[], Result>(handler: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    noteSecrets();
    return handler(...args);
  };
}

export const actHandlers: PageHandlers<typeof actPageCalls> = {
  attend: (_, { progress, signal }) => attend((message) => progress({ message }), signal),
  frame_at: ({ point }) => frameAt(point),
  aim_pointer: redacting((aim, { connection }) => aimPointer(aim, connection)),
  aim_through: redacting((aim, { connection }) => aimThrough(aim, connection)),
  aim_keys: redacting((aim, { connection }) => aimKeys(aim, connection)),
  aim_select: redacting(({ id, options }, { connection }) => aimSelect(id, options, connection)),
  aim_upload: redacting(({ id, paths }, { connection }) => aimUpload(id, paths, connection)),
  select_kind: redacting(({ id }) => selectKind(id)),
  find_option: redacting(({ id, option }, { signal }) => findOption(id, option, signal)),
  scroll: redacting((order, { connection }) => scroll(order, connection)),
  select_text: redacting(({ id, text }, { connection }) => selectText(id, text, connection).then(() => null)),

  next_stroke: () => armed().nextStroke(),
  imitate(stroke) {
    const standsIn = armed().takeOver();
    if (!standsIn) return false;
    armed().aim.onArrival?.();
    imitate(stroke, armed().aim.point);
    return true;
  },
  async imitate_drag({ to }) {
    const { point } = armed().aim;
    if (point && armed().takeOver()) await imitateDrag(point, to);
    return null;
  },
  run_script() {
    if (armed().takeOver()) armed().aim.script?.();
    return null;
  },
  offer_paste({ text }) {
    const { holds, readBack } = armed().aim;
    if (!holds?.(false)) return { taken: false };
    // The page's handler may open a dialog, and then this call never answers.
    report("whole");
    const taken = offerPaste(text);
    // Where there is no field to insert into, the event is all that there is.
    if (taken || !readBack) armed().arrival = "seen";
    return { taken };
  },
  give_files({ files }) {
    giveFiles(armed(), files);
    return null;
  },
  drag_begun: () => ({ arrival: armed().arrival, html: armed().dragStart?.defaultPrevented === false }),

  settle: ({ patient }, { signal, connection }) => settle(patient, signal, connection),

  has_text: ({ text }) => hasText(text),
  is_shown: ({ id }) => isShown(elementOf(id)),
  async next_change({ ms, real }, { signal, connection }) {
    watchChanges(connection);
    if (changeCount() === 0) await nextChange(ms, real, signal);
    // Looking once a frame is enough, however busy the page is.
    if (!real) await nextFrame();
    const changed = changeCount() > 0;
    if (!real) resetChanges();
    return changed;
  },
  await_typing: (_, { connection }) => awaitTyping(connection),
  async box_of({ id }) {
    if (id === undefined) return { x: 0, y: 0, width: innerWidth, height: innerHeight };
    reveal(elementOf(id), "nearest");
    await nextFrame();
    return rectFrom(rectOf(elementOf(id)));
  },
};
