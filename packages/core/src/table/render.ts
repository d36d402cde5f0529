import type { Observation, PageElement } from "../protocol/observation.ts";
import { clip, oneLine } from "../text/clip.ts";
import { siteOf } from "../text/site.ts";

const OPTIONS_SHOWN = 25;
const HREF_SHOWN = 100;
const FLAGS = ["selected", "disabled", "readonly", "required", "invalid", "focused", "secret"] as const;
const UNREAD = {
  not_allowed: "unread: the site is not allowed; click to ask the user",
  no_answer: "unread: the frame did not answer",
  too_deep: "unread: the frame is nested too deep",
};

/** Text from a page is always quoted and on one line, so it cannot pass for a row or a state. */
export function quote(text: string): string {
  return JSON.stringify(text.includes("\n") ? text.split("\n").map(oneLine).join("\n") : oneLine(text));
}

function statesOf(element: PageElement): string[] {
  const { checked, expanded, operations } = element;
  return [
    checked === "mixed" ? "mixed" : checked !== undefined && (checked ? "checked" : "unchecked"),
    expanded !== undefined && (expanded ? "expanded" : "collapsed"),
    ...FLAGS.filter((flag) => element[flag]),
    operations.includes("HOVER") && "hover",
    operations.includes("SCROLL") && "scrolls",
    element.unread && `(${UNREAD[element.unread]})`,
    !element.in_view && "offscreen",
  ].filter((state) => typeof state === "string");
}

function optionsOf({ options, options_omitted = 0 }: PageElement): string | undefined {
  if (!options) return undefined;
  const more = Math.max(options.length - OPTIONS_SHOWN, 0) + options_omitted;
  return `options=[${options.slice(0, OPTIONS_SHOWN).map(quote)}${more > 0 ? `,+${more} more` : ""}]`;
}

/** A link's target without what it shares with the page's own address. */
function shortHref(href: string, pageUrl: string, site: string | undefined): string {
  const page = pageUrl.replace(/#.*/s, "");
  if (page && href.startsWith(`${page}#`)) return href.slice(page.length);
  return site && href.startsWith(`${site}/`) ? href.slice(site.length) : href;
}

/** One element as one line: `e30 link "Returns & Orders"`, then its states and its context. */
export function renderElement(element: PageElement, pageUrl = "", site = siteOf(pageUrl)): string {
  const { ref, role, label, value, message, context, href, frame, unread } = element;
  return [
    `${ref} ${oneLine(role)} ${quote(label)}`,
    ...statesOf(element),
    value && `value=${quote(value)}`,
    message && `message=${quote(message)}`,
    optionsOf(element),
    context && `in ${quote(context)}`,
    frame && !unread && frame !== site && `frame=${frame}`,
    href && `-> ${clip(oneLine(shortHref(href, pageUrl, site)).replaceAll(" ", "%20"), HREF_SHOWN)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function renderHeader({ tab, url, title, scroll, dialog, loading }: Observation): string[] {
  const end = scroll.height - scroll.viewport;
  return [
    `tab ${tab} ${quote(title)} ${clip(oneLine(url), 500)}`,
    end > 0 && `scrolled ${scroll.y} of ${end} px`,
    loading && "still loading",
    dialog && `${dialog.type} dialog ${quote(dialog.message)}: answer it with the dialog action`,
  ].filter((line) => typeof line === "string");
}

export function renderOmitted({ omitted }: Observation): string[] {
  return omitted > 0 ? [`${omitted} more omitted: use query, or raise max_items`] : [];
}

/** Lines of prose as one quoted string, without those that only repeat a row's label. */
export function renderProse(heading: string, lines: string[], elements: PageElement[]): string[] {
  const labels = new Set(elements.map(({ label }) => label));
  const fresh = lines.filter((line) => line && !labels.has(line));
  return fresh.length > 0 ? [`${heading}: ${quote(fresh.join("\n"))}`] : [];
}

/** An observation as compact text. */
export function renderTable(observation: Observation): string {
  const { elements, url, text } = observation;
  const site = siteOf(url);
  return [
    ...renderHeader(observation),
    ...(elements.length > 0 ? elements.map((element) => renderElement(element, url, site)) : ["no elements"]),
    ...renderOmitted(observation),
    ...renderProse("text", text.split("\n"), elements),
  ].join("\n");
}
