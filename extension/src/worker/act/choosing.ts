import { hasCode, JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { clip } from "../../../../packages/core/src/text/clip.ts";
import { type Acting, unlessAnswered } from "./acting.ts";
import { gated, reachThroughFrames, type Target, targetOf } from "./aim.ts";
import { deliver, setByScript, strike } from "./deliver.ts";
import { keyOf } from "./keyboard.ts";
import { click } from "./pointing.ts";

type Control = Target & { id: number };

async function controlOf(acting: Acting): Promise<Control> {
  const { frame, id = 0 } = await reachThroughFrames(acting, await targetOf(acting));
  return { frame, id };
}

async function findOption(
  acting: Acting,
  { frame, id }: Control,
  option: string,
): Promise<{ id: number; chosen: boolean }> {
  const found = await acting.ask(frame, "find_option", { id, option });
  if ("id" in found) return found;
  const { options, total } = found;
  const listed = options.map((label) => JSON.stringify(label)).join(", ");
  const rest = total > options.length ? `, and ${total - options.length} more` : "";
  const choices = total > 0 ? `The options are ${listed}${rest}.` : "No options showed; the field may need text first.";
  throw new JevtabError("no_such_option", `There is no option ${JSON.stringify(clip(option, 100))}. ${choices}`, {
    details: { options },
  });
}

function selectNative(acting: Acting, { frame, id }: Control, options: string[]): Promise<void> {
  return deliver(acting, async () => {
    const { by } = await gated(acting, { kind: "select", option: options.join(", ") }, async () => ({
      frame,
      ...(await acting.ask(frame, "aim_select", { id, options })),
    }));
    if (by === "already") return undefined;
    if (by === "script" || !(await acting.workingDebugger())) return setByScript(acting, frame);
    await strike(acting, frame, { kind: "key", key: keyOf(by) });
    return frame;
  });
}

/** Opens a list and clicks its option. Opening chooses nothing, so a refusal after it is still not started. */
async function selectAria(acting: Acting, control: Control, option: string): Promise<void> {
  const { frame, id } = control;
  const before = acting.state;
  const opens = (await acting.ask(frame, "select_kind", { id })) === "closed";
  if (opens) await click(acting, { target: control });
  acting.state = before;
  const found = await findOption(acting, control, option).catch(async (thrown) => {
    if (opens && hasCode(thrown, "no_such_option")) {
      await acting.ask(frame, "aim_keys", { need: "press", text: "Escape" });
      await strike(acting, frame, { kind: "key", key: keyOf("Escape") });
      acting.state = before;
    }
    throw thrown;
  });
  if (!found.chosen) await click(acting, { target: { frame, id: found.id } });
}

export async function select(acting: Acting): Promise<void> {
  const { option = "", options = [option] } = acting.order;
  const control = await controlOf(acting);
  const native = (await acting.ask(control.frame, "select_kind", { id: control.id })) === "native";
  for (const wanted of options) await (native ? findOption : selectAria)(acting, control, wanted);
  if (native) await selectNative(acting, control, options);
}

export function upload(acting: Acting): Promise<void> {
  const files = acting.order.uploads ?? [];
  const paths = files.map(({ path }) => path);
  return deliver(acting, async () => {
    const { frame } = await gated(acting, { kind: "upload", paths }, async () => {
      const { frame, id } = await controlOf(acting);
      return { frame, ...(await acting.ask(frame, "aim_upload", { id, paths })) };
    });
    acting.answer.trusted = false;
    // The page is not told where the files lie.
    const given = files.map(({ path: _, ...file }) => file);
    await acting.byScript(() => acting.ask(frame, "give_files", { files: given })).catch(unlessAnswered);
    return frame;
  });
}
