import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { HREF_LENGTH, LABEL_LENGTH } from "../../../../packages/core/src/table/limits.ts";
import { rounded } from "../../../../packages/core/src/table/rect.ts";
import { keepFirst } from "../../../../packages/core/src/table/select.ts";
import type { Row, Scan, ScanRequest } from "../../links/page/table.ts";
import { pageScroller } from "../dom/clips.ts";
import { isFrame } from "../dom/frame-box.ts";
import { Layout } from "../dom/layout.ts";
import { noteSecrets, tidy } from "../dom/secrets.ts";
import { describe } from "./describe.ts";
import { portalOf } from "./frames.ts";
import { guardOf } from "./guard.ts";
import { setListening } from "./listeners.ts";
import { linesInView, proseOf } from "./prose.ts";
import { selectorOf } from "./selector.ts";
import { sweep } from "./sweep.ts";
import { tellTwinsApart } from "./twins.ts";
import { fieldsAway, framesAway, matchesOf, shortlistFor, type Usable, usableAmong } from "./usable.ts";
import { Judge } from "./verdict.ts";

/** What is in view, with what was asked for off screen before and after it, from top to bottom. */
function withExtras(inView: Usable[], judge: Judge, { shortlist, fields }: ScanRequest): Usable[] {
  const extras = [...(fields ? fieldsAway(judge) : []), ...(shortlist ? shortlistFor(shortlist, inView, judge) : [])];
  if (fields || shortlist) extras.push(...framesAway(judge));
  const distinct = [...new Map(extras.map((one) => [one.element, one])).values()].sort(
    (one, other) => one.box.top - other.box.top,
  );
  const above = distinct.filter(({ box }) => box.top < 0);
  return [...above, ...inView, ...distinct.slice(above.length)];
}

function wantedOf(usable: Usable[], inView: Usable[], judge: Judge, request: ScanRequest): Usable[] {
  if (!request.query) return request.scope === "page" ? usable : withExtras(inView, judge, request);
  return [
    ...matchesOf(request.query, inView, judge),
    ...inView.filter(({ sign }) => sign === "frame"),
    ...framesAway(judge),
  ];
}

function rowOf(usable: Usable, layout: Layout, { selectors, guards }: ScanRequest): Row {
  const { element, box, points, score } = usable;
  const row = describe(usable, box, points !== undefined);
  if (score !== undefined) row.score = score;
  // Whole pixels travel lighter. A frame's are still to be scaled, so the worker rounds those.
  if (window === top) row.rect = rounded(row.rect);
  else row.points = points;
  if (selectors) row.selector = selectorOf(element);
  if (guards) row.guard = guardOf(element);
  if (isFrame(element)) row.portal = portalOf(element, layout);
  return row;
}

/** This frame's part of an observation. It runs in one task, so a page that never stops changing cannot tear it. */
export function scan(request: ScanRequest): Scan {
  if (document.contentType === "application/pdf") {
    throw new JevtabError("page_unreadable", "No extension may read this page: it is the browser's PDF viewer.");
  }
  setListening(request.listening);
  const page = { loading: document.readyState === "loading" || undefined };
  const root: Element | null = document.documentElement;
  const layout = root && new Layout(request.opening);
  const address = (): Pick<Scan, "url" | "title"> => ({
    url: tidy(location.href, 4 * HREF_LENGTH),
    title: tidy(document.title, LABEL_LENGTH),
  });
  if (!layout)
    return {
      ...page,
      ...address(),
      text: "",
      scroll: { y: 0, height: 0, viewport: innerHeight },
      omitted: 0,
      rows: [],
    };

  const findings = sweep(root, { view: layout.page.box, everywhere: request.scope === "page" && !request.query });
  noteSecrets();
  const judge = new Judge(layout);
  const usable = usableAmong(findings, judge);
  const inView = usable.filter(({ points }) => points);
  const wanted = wantedOf(usable, inView, judge, request);
  // A frame stands for its own rows, so only the worker can count it.
  const controls = wanted.filter(({ sign }) => sign !== "frame");
  const kept = new Set(
    request.query ? controls.slice(0, request.max) : keepFirst(controls, request.max, ({ points }) => !!points),
  );
  const described = wanted
    .filter((one) => kept.has(one) || one.sign === "frame")
    .map((one) => ({ element: one.element, row: rowOf(one, layout, request) }));
  tellTwinsApart(described);

  const reached = new Set(inView.filter(({ sign }) => sign === "widget").map(({ element }) => element));
  const { scrollTop, scrollHeight, clientHeight } = pageScroller();
  return {
    ...page,
    ...address(),
    text: proseOf(linesInView(findings.texts, layout, reached)),
    scroll: { y: Math.round(scrollTop), height: scrollHeight, viewport: clientHeight },
    omitted: controls.length - kept.size,
    rows: described.map(({ row }) => row),
  };
}
