import { nearest } from "../dom/inherited.ts";
import { memo } from "../dom/memo.ts";
import { roleOf } from "../dom/role.ts";
import { rawTextOf } from "../dom/text.ts";
import { allIn, attr, contains, firstIn, matches, parentOf, previousElementOf, rootOf } from "../dom/tree.ts";
import { isRendered, isShown } from "../dom/visible.ts";
import { type Candidate, CONTROL, candidateOf } from "./controls.ts";
import { isRow, STATED_ROW } from "./rows.ts";
import { HOVER, type HoverRule, sheetFactsOf } from "./sheets.ts";
import { fillsViewport } from "./wrappers.ts";

const LEVELS_SEARCHED = 8;
const ALWAYS = ":is(*)";

interface HoverStyles {
  readable: boolean;
  rules: HoverRule[];
  /** Matches whatever any of the rules could show. */
  anyTarget: string;
}

const hoverStylesOf = memo((root: Document | ShadowRoot): HoverStyles => {
  const facts = sheetFactsOf(root);
  const rules = facts.flatMap(({ hoverRules }) => hoverRules);
  const anyTarget = `:is(${rules.map(({ selector }) => selector.replace(HOVER, ALWAYS))})`;
  return { readable: facts.every(({ readable }) => readable), rules, anyTarget };
});

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (
    let one = parentOf(element);
    one && !(one instanceof HTMLBodyElement) && ancestors.length < LEVELS_SEARCHED;
    one = parentOf(one)
  ) {
    ancestors.push(one);
  }
  return ancestors;
}

/** What the pointer must be over for a rule to apply to `target`. */
function hostUnder({ selector, displays }: HoverRule, target: Element): Element | undefined {
  if ((!displays && !isRendered(target)) || !matches(target, `:is(${selector.replace(HOVER, ALWAYS)})`))
    return undefined;
  if (/:hover[^\s>]*\s[+~]/.test(selector)) return previousElementOf(target) ?? undefined;
  const scoped = `:is(${selector.replace(HOVER, ":scope")})`;
  return ancestorsOf(target).find((ancestor) => allIn(ancestor, scoped).includes(target));
}

/** Concealed controls share their ancestors, and the selector may run to kilobytes. */
const mayBeRevealed = memo((element) => matches(element, hoverStylesOf(rootOf(element)).anyTarget));

/** The element whose `:hover` style shows a concealed one. */
function styledHostOf(concealed: Element): Element | undefined {
  const { readable, rules } = hoverStylesOf(rootOf(concealed));
  const targets = isRendered(concealed) ? [concealed, ...ancestorsOf(concealed)] : [concealed];
  for (const target of targets.filter(mayBeRevealed)) {
    for (const rule of rules) {
      const host = hostUnder(rule, target);
      if (host) return host;
    }
  }
  // Where the rules cannot be read, a row with a concealed control most likely shows it on hover.
  if (readable || followsItsOpener(concealed)) return undefined;
  return ancestorsOf(concealed)
    .slice(0, 3)
    .find((one) => matches(one, STATED_ROW));
}

/** A menu that stands after a button is opened by a click on that. */
function followsItsOpener(concealed: Element): boolean {
  const before = previousElementOf(concealed);
  return !!before && !matches(concealed, CONTROL) && matches(before, "button, [role=button], [aria-expanded]");
}

/** A heading's link to itself is shown on hover all over documentation, and leads nowhere else. */
function isPermalink(element: Element): boolean {
  const href = attr(element, "href");
  const target = href?.startsWith("#") && rootOf(element).getElementById(href.slice(1));
  return !!target && (contains(target, element) || contains(element, target));
}

function holdsControl(element: Element): boolean {
  if (matches(element, CONTROL)) return !isPermalink(element);
  const inner = firstIn(element, CONTROL);
  return inner ? !isPermalink(inner) : candidateOf(element, false) !== undefined;
}

/** A script may make its control only when the pointer comes, so a row or a lone text that listens counts as it is. */
function revealsByScript({ element }: Candidate): boolean {
  if (fillsViewport(element)) return false;
  const controls = allIn(element, CONTROL);
  if (controls.length === 0 || isRow(element)) return rawTextOf(element, 1).trim() !== "";
  return !controls.every(isShown);
}

/** Marks the candidates that show a control on hover. `hosts` do so too, and have no other reason to be listed. */
export function withHoverTargets<T extends Candidate>(
  candidates: T[],
  concealed: Element[],
): { kept: T[]; hosts: Candidate[] } {
  const byElement = new Map(candidates.map((candidate) => [candidate.element, candidate]));
  const hosts = new Set(
    candidates.filter((one) => one.hoverListener && revealsByScript(one)).map(({ element }) => element),
  );
  for (const element of concealed) {
    const host = holdsControl(element) && styledHostOf(element);
    if (host && !matches(host, ":hover")) hosts.add(host);
  }
  const hostAround = nearest((element) => hosts.has(element));
  const held = Map.groupBy(hosts.size > 0 ? candidates : [], ({ element }) => hostAround(element));
  const added: Candidate[] = [];
  for (const host of hosts) {
    const [first, second] = held.get(host) ?? [];
    // A menu whose only content is its own link is that link.
    const sole =
      first && !second && rawTextOf(host, 1, (one) => one === first.element).trim() === "" ? first : undefined;
    const target = byElement.get(host) ?? sole;
    if (target) target.reveals = true;
    else added.push({ element: host, role: roleOf(host), sign: "place", reveals: true });
  }
  return {
    kept: candidates.filter(({ sign, scrolls, reveals }) => sign !== "place" || scrolls || reveals),
    hosts: added,
  };
}
