/** A rule that shows something while the pointer is over something else. */
export interface HoverRule {
  selector: string;
  /** It can show what has `display: none`. */
  displays: boolean;
}

type Styled = { style: CSSStyleDeclaration };

/** What the table needs to know of a tree's style sheets. */
export interface SheetFacts {
  /** A sheet from another origin keeps its rules to itself. */
  readable: boolean;
  hoverRules: HoverRule[];
  /** Every rule that applies, with its list of selectors. */
  rules: [string, Styled][];
}

export const HOVER = /(?<!\\):hover\b/g;
const MOVES = /(?:^|[\s;])(?:position|transform|translate|order|float|grid-row|grid-area|top|bottom|inset)[:-]/;
const SHOWS =
  /(?:^|[\s;])(?:visibility: visible|opacity: (?!0;)|(?:max-)?(?:height|width):|transform:|left:|right:|top:|clip)/;

const known = new WeakMap<CSSStyleSheet, { key: string; facts: SheetFacts }>();

/** Splits a selector list at its outermost commas. */
function selectorsIn(list: string): string[] {
  const selectors = [""];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"\\])*"|[^\\"(),]+|./gs)) {
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (token === "," && depth === 0) selectors.push("");
    else selectors[selectors.length - 1] += token;
  }
  return selectors.map((selector) => selector.trim()).filter((selector) => !selector.includes("::"));
}

function learn(facts: SheetFacts, list: string, rule: Styled): void {
  facts.rules.push([list, rule]);
  if (!list.includes(":hover")) return;
  const { style } = rule;
  const displays = style.display !== "" && style.display !== "none";
  if (!displays && !SHOWS.test(style.cssText)) return;
  for (const selector of selectorsIn(list)) {
    if (selector.search(HOVER) >= 0 && !/:not\(:hover/.test(selector)) facts.hoverRules.push({ selector, displays });
  }
}

function rulesOf(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    return undefined;
  }
}

function gather(facts: SheetFacts, rules: CSSRuleList | undefined, outer?: string): void {
  if (!rules) facts.readable = false;
  for (const rule of rules ?? []) {
    if (rule instanceof CSSStyleRule) {
      const list = outer ? rule.selectorText.replaceAll("&", () => `:is(${outer})`) : rule.selectorText;
      learn(facts, list, rule);
      if (rule.cssRules.length > 0) gather(facts, rule.cssRules, list);
    } else if (rule instanceof CSSImportRule) {
      if (rule.styleSheet) gather(facts, rulesOf(rule.styleSheet));
    } else if (
      rule instanceof CSSMediaRule &&
      !matchMedia(rule.conditionText.replace(/\((any-)?hover: hover\)/, "(width)")).matches
    )
      continue;
    else if (rule instanceof CSSGroupingRule) gather(facts, rule.cssRules, outer);
    else if (outer && "style" in rule && rule.style instanceof CSSStyleDeclaration)
      learn(facts, outer, { style: rule.style });
  }
}

/** The facts of each sheet of a tree. A sheet's are the same object until its rules or the window's width change. */
export function sheetFactsOf(root: Document | ShadowRoot): SheetFacts[] {
  const sheets = [...root.styleSheets, ...root.adoptedStyleSheets].filter((sheet) => !sheet.disabled);
  return sheets.map((sheet) => {
    const rules = rulesOf(sheet);
    const key = `${rules?.length} ${innerWidth} ${document.readyState}`;
    const kept = known.get(sheet);
    if (kept?.key === key) return kept.facts;
    const facts: SheetFacts = { readable: true, hoverRules: [], rules: [] };
    gather(facts, rules);
    known.set(sheet, { key, facts });
    return facts;
  });
}

const moving = new WeakMap<SheetFacts, string[]>();

/** The selectors of a sheet's rules that can take a box out of its parent's. Only a large page needs this slow read. */
export function movingSelectorsOf(facts: SheetFacts): string[] {
  const selectors =
    moving.get(facts) ??
    facts.rules.flatMap(([list, { style }]) => (MOVES.test(style.cssText) ? selectorsIn(list) : []));
  moving.set(facts, selectors);
  return selectors;
}
