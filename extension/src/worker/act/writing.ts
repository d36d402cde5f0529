import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { KeysAim, Stroke } from "../../links/page/act.ts";
import { addSecret, type PageFrame } from "../pages/frames.ts";
import { type Acting, unlessAnswered } from "./acting.ts";
import { gated, locate, persisting, reachThroughFrames, type Target, targetOf } from "./aim.ts";
import { deliver, setByScript, strike } from "./deliver.ts";
import { keyOf, parseShortcut } from "./keyboard.ts";

/** Limit: the longest text that `type` sends key by key, in characters. Longer text goes in one piece. */
const MAX_KEYED = 300;

async function aimKeys(acting: Acting, aim: Omit<KeysAim, "id">) {
  const target = await targetOf(acting);
  const { secret_site: site } = acting.order;
  if (site !== undefined && target.frame.site !== site) {
    throw new JevtabError(
      "site_not_allowed",
      `That secret is for ${site}, and this field belongs to ${target.frame.site}.`,
      {
        fix: "Use a secret only on the site that it was stored for.",
      },
    );
  }
  const { frame, id } = await reachThroughFrames(acting, target);
  if (site !== undefined) await addSecret(site, aim.text);
  return { frame, ...(await acting.ask(frame, "aim_keys", { ...aim, id, secret: site !== undefined })) };
}

export function focus(acting: Acting): Promise<void> {
  return deliver(acting, async () => {
    const { frame } = await persisting(() => aimKeys(acting, { need: "focus", text: "" }));
    await acting.byScript(() => acting.ask(frame, "run_script", {}));
    return frame;
  });
}

export function press(acting: Acting): Promise<void> {
  const { key, name } = parseShortcut(acting.order.key ?? "");
  return deliver(acting, async () => {
    const { frame } = await gated(acting, { kind: "key", key: name }, () =>
      aimKeys(acting, { need: "press", text: name }),
    );
    await strike(acting, frame, { kind: "key", key });
    return frame;
  });
}

/** A tab or a newline goes as text, since its key would move the focus or submit. */
function strokesOf(text: string, keyed: boolean): Stroke[] {
  if (text === "") return keyed ? [] : [{ kind: "key", key: keyOf("Delete") }];
  if (!keyed || text.length > MAX_KEYED) return [{ kind: "text", text }];
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) =>
    /^[^\p{C}]$/u.test(segment) && segment.length === 1
      ? { kind: "key", key: keyOf(segment) }
      : { kind: "text", text: segment },
  );
}

/** Sends strokes one by one, for as long as each arrives and the field keeps the focus. */
async function strikeAll(acting: Acting, frame: PageFrame, strokes: Stroke[]): Promise<void> {
  for (const [index, stroke] of strokes.entries()) {
    if (index > 0) {
      const last = await acting.ask(frame, "next_stroke", {}).catch(unlessAnswered);
      if (index === 1 && last?.arrival === "blocked") return;
      if (last?.arrival !== "seen" || !last.focused) {
        throw new JevtabError(
          "action_failed",
          `The field lost the focus after ${index} of ${strokes.length} characters.`,
        );
      }
    }
    await strike(acting, frame, stroke);
  }
}

/** Serves `fill`, `type` and `paste`. */
export async function write(acting: Acting, need: "fill" | "type" | "paste"): Promise<void> {
  const text = (acting.order.text ?? "").replace(/\r\n?/g, "\n");
  const newline = !text.includes("\n") ? "none" : need !== "paste" && text.endsWith("\n") ? "pressed" : "inserted";
  let entersIn: PageFrame | undefined;
  await deliver(acting, async () => {
    const { frame, takes, already } = await gated(acting, { kind: "text", newline }, () =>
      aimKeys(acting, { need, text }),
    );
    entersIn = takes === "line" && newline === "pressed" ? frame : undefined;
    const strokes = strokesOf(entersIn ? text.slice(0, -1) : text, need !== "fill" && (need === "type" || text === ""));
    if (already || strokes.length === 0) return undefined;
    if (takes === "value") return setByScript(acting, frame);
    if (need === "paste" && (await offerPaste(acting, frame, text, takes === "keys"))) return frame;
    await strikeAll(acting, frame, strokes);
    return frame;
  });
  if (entersIn) await pressEnter(acting, entersIn);
}

/** The gate has judged this key with the text. It goes only to the field that has just been written. */
function pressEnter(acting: Acting, frame: PageFrame): Promise<void> {
  return deliver(acting, async () => {
    if (!(await acting.ask(frame, "next_stroke", {})).focused) {
      throw new JevtabError("action_failed", "The text is in, but the field lost the focus before Enter.");
    }
    await acting.ask(frame, "aim_keys", { need: "press", text: "Enter" });
    await strike(acting, frame, { kind: "key", key: keyOf("Enter") });
    return frame;
  });
}

/** Tells whether the page's own handler took the text. If none does, it is inserted as the browser would. */
async function offerPaste(acting: Acting, frame: PageFrame, text: string, lastResort: boolean): Promise<boolean> {
  acting.begin();
  const taken = (await acting.ask(frame, "offer_paste", { text }).catch(unlessAnswered))?.taken ?? true;
  if (taken || lastResort) acting.answer.trusted = false;
  return taken || lastResort;
}

export function selectText(acting: Acting): Promise<void> {
  const { ref, text } = acting.order;
  if (ref === undefined && !text?.trim()) throw new JevtabError("bad_input", "select_text needs ref or text.");
  return deliver(acting, async () => {
    const { frame, id }: Target = ref === undefined ? { frame: await acting.top() } : await locate(acting, ref);
    await acting.byScript(() => acting.ask(frame, "select_text", { id, text }));
    return frame;
  });
}
