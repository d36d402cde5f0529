import type { Rect } from "../../../../packages/core/src/protocol/observation.ts";
import { REDACTED } from "../../../../packages/core/src/table/redact.ts";
import { oneLine } from "../../../../packages/core/src/text/clip.ts";
import type { LeftOutControl, Portal } from "../../links/page/table.ts";
import { rectFrom } from "../dom/box.ts";
import { isFrame } from "../dom/frame-box.ts";
import { Layout, type Opening, rangeOver } from "../dom/layout.ts";
import { labelOf } from "../dom/name.ts";
import { idOf } from "../dom/refs.ts";
import { isSecretField, noteSecrets, redact } from "../dom/secrets.ts";
import { parentOf } from "../dom/tree.ts";
import { isShown } from "../dom/visible.ts";
import type { Candidate } from "./controls.ts";
import { shownValueOf } from "./describe.ts";
import { portalOf } from "./frames.ts";
import { allControls } from "./search.ts";
import { sweep } from "./sweep.ts";
import { Judge } from "./verdict.ts";

/** Limit: the left-out controls that the panel lists for one frame. */
const LEFT_OUT_LISTED = 300;
/** A secret may be spread over this many neighbouring texts, as a card number is over four spans. */
const TEXTS_JOINED = 8;

interface Found<Item> {
  items: Item[];
  frames: { id: number; portal: Portal }[];
}

function framesAmong(candidates: Candidate[], layout: Layout): Found<never>["frames"] {
  return candidates.flatMap(({ element }) =>
    isFrame(element) && isShown(element) && layout.visibleBox(element)
      ? { id: idOf(element), portal: portalOf(element, layout) }
      : [],
  );
}

/** The controls that are not in the viewport's table. Those that are merely scrolled away come last. */
export function leftOut(opening: Opening | undefined): Found<LeftOutControl> {
  const judge = new Judge(new Layout(opening));
  const judged = allControls().map((control) => ({ ...control, reason: judge.verdictOn(control.element).state }));
  const listed = [
    ...judged.filter(({ reason }) => reason !== "scrolled_away"),
    ...judged.filter(({ reason }) => reason === "scrolled_away"),
  ];
  const items = listed.flatMap(({ reason, ...control }) => (reason === "in_view" ? [] : { ...control, reason }));
  return {
    items: items
      .slice(0, LEFT_OUT_LISTED)
      .map(({ element, role, reason }) => ({ role, label: labelOf(element, role), reason })),
    frames: framesAmong(
      judged.filter(({ reason }) => reason === "in_view"),
      judge.layout,
    ),
  };
}

function holdsSecret(texts: Text[]): boolean {
  return ["", " "].some((gap) => {
    const text = oneLine(texts.map(({ data }) => data).join(gap));
    return redact(text) !== text;
  });
}

/** The texts that are, or together make, a secret. */
function secretTexts(texts: Text[]): Set<Text> {
  const secret = new Set<Text>();
  for (let start = 0; start < texts.length; start++) {
    let run = texts.slice(start, start + TEXTS_JOINED);
    if (!holdsSecret(run)) continue;
    while (run.length > 1 && holdsSecret(run.slice(0, -1))) run = run.slice(0, -1);
    while (run.length > 1 && holdsSecret(run.slice(1))) run = run.slice(1);
    for (const text of run) secret.add(text);
  }
  return secret;
}

/** The boxes on screen of whatever the table redacts. A cover may be see-through, so covered ones count too. */
export function privateBoxes(opening: Opening | undefined): Found<Rect> {
  const layout = new Layout(opening);
  const { candidates, texts } = sweep(document.documentElement, { view: layout.page.box });
  noteSecrets();
  const fields = candidates.filter(
    ({ element, role }) => isSecretField(element) || shownValueOf(element, role)?.includes(REDACTED),
  );
  const words = texts.filter((text): text is Text => text !== "\n" && text.data.trim() !== "");
  const boxes = [
    ...fields.map(({ element }) => layout.visibleBox(element)),
    ...[...secretTexts(words)].map((text) =>
      layout.visibleBox(parentOf(text) ?? document.documentElement, rangeOver(text).getBoundingClientRect()),
    ),
  ];
  return { items: boxes.flatMap((box) => (box ? rectFrom(box) : [])), frames: framesAmong(candidates, layout) };
}
