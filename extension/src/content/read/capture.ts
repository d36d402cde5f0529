import { JevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import { CLOSE, type Mark, type Token } from "../../../../packages/core/src/read/marks.ts";
import type { Capture } from "../../links/page/read.ts";
import { elementOf, idOf } from "../dom/refs.ts";
import { noteShadowRoot } from "../dom/secrets.ts";
import { matches, rootOf, walk } from "../dom/tree.ts";
import { isRendered, rectOf, styleOf } from "../dom/visible.ts";
import { markPager, markScroller, shownValue } from "./controls.ts";
import { markOf } from "./marks.ts";
import { redactTokens } from "./redact-tokens.ts";
import { type Lines, Sight } from "./sight.ts";

/** Limit: the most characters of text on a page that is read whole. */
const MAX_TEXT = 20_000_000;

const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u00ad\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
/** Empty rows and cells still take their place in a table. */
const KEPT_EMPTY = new Set(["tr", "td", "th"]);

/** Judging what is visible is most of the cost, so a read of one kind of thing passes over all else. */
const SOUGHT = {
  tables:
    "table, [role=table], [role=grid], [role=treegrid], h1, h2, h3, h4, h5, h6, [role=heading], input, iframe, frame",
  links: "a[href], input, iframe, frame",
};

interface Level {
  element: Element;
  mark: Mark | undefined;
  /** The place of its mark among the tokens. */
  start: number;
  /** It is worth a mark even with no text in it. */
  kept: boolean;
  /** The scrolling of all the scrollers around its content. */
  scrolled: number;
  lines: Lines;
  legible?: boolean;
  spaced?: boolean;
}

class Capturing {
  readonly tokens: Token[] = [];
  readonly #wanted: Capture;
  readonly #chosen: Element | undefined;
  readonly #sight = new Sight();
  readonly #levels: Level[] = [];
  #length = 0;
  /** How many tokens there were when the last block ended. */
  #closedBlock = -1;

  constructor(wanted: Capture) {
    this.#wanted = wanted;
    this.#chosen = wanted.chosen === undefined ? undefined : elementOf(wanted.chosen);
  }

  enter(element: Element): boolean | Node[] {
    const above = this.#levels.at(-1);
    const { only } = this.#wanted;
    if (!above && only && !matches(element, SOUGHT[only])) return true;
    if (!isRendered(element)) return false;
    const style = styleOf(element);
    const { display } = style;
    if (element instanceof HTMLBRElement) {
      this.tokens.push("\n");
      return false;
    }
    const mark = markOf(element, display, this.#wanted.detail);
    const spaced = display.startsWith("inline-");
    if (spaced) this.tokens.push(" ");
    const lines = above && display === "inline" && style.position === "static" ? above.lines : { element };
    const scrolled = above?.scrolled ?? 0;
    const level: Level = { element, mark, start: this.tokens.length, kept: false, scrolled, lines, spaced };
    this.#levels.push(level);
    if (mark) this.#describe(level, mark);

    const value = shownValue(element);
    if (value === undefined) return true;
    const root = rootOf(element);
    if (root instanceof ShadowRoot) noteShadowRoot(root);
    if (value && this.#sight.shows(element)) this.#add(` ${value} `);
    return [];
  }

  #describe(level: Level, mark: Mark): void {
    const { element } = level;
    this.tokens.push(mark);
    if (element === this.#chosen) mark.chosen = true;
    if (element === document.documentElement && document.readyState === "loading") mark.busy = true;
    if (mark.label !== undefined && !this.#sight.shows(element)) mark.label = undefined;
    if (mark.tag === "iframe" && this.#sight.shows(element)) mark.id = idOf(element);
    if (this.#wanted.detail === "layout") {
      mark.y = Math.round(rectOf(element).top + level.scrolled);
      if (mark.block && styleOf(element).position === "absolute") mark.floats = true;
      markPager(mark, element, this.#wanted.next);
      if (mark.pager && !this.#sight.shows(element)) mark.pager = mark.id = undefined;
      if (mark.block) level.scrolled += markScroller(mark, element);
    }
    level.kept = KEPT_EMPTY.has(mark.tag) || Boolean(mark.chosen || mark.label || mark.id || mark.pager || mark.busy);
  }

  text(node: Text): void {
    const level = this.#levels.at(-1);
    if (!level) return;
    const { data } = node;
    const blank = data.trim() === "";
    if (!blank) level.legible ??= this.#sight.isLegible(node, level.element, level.lines);
    if (!blank && !level.legible) return;
    const keepsLines = /\n|\t| {2}/.test(data) && styleOf(level.element).whiteSpaceCollapse !== "collapse";
    if (keepsLines || !blank) this.#add(keepsLines ? data : data.replace(/\s+/g, " "));
    else if (!this.#atLineStart()) this.tokens.push(" ");
  }

  #atLineStart(): boolean {
    const last = this.tokens.at(-1);
    return this.#closedBlock === this.tokens.length || (typeof last === "object" && last.block === true);
  }

  #add(text: string): void {
    this.#length += text.length;
    if (this.#length > MAX_TEXT) {
      throw new JevtabError("too_large", `The page has over ${MAX_TEXT} characters of text.`, {
        fix: "Read one element of it, by its ref.",
      });
    }
    this.tokens.push(text.replace(UNPRINTABLE, "").toWellFormed());
  }

  leave(element: Element): void {
    const level = this.#levels.at(-1);
    if (level?.element !== element) return;
    this.#levels.pop();
    if (level.mark && !level.kept && !level.mark.block && this.tokens.length === level.start + 1) this.tokens.pop();
    else if (level.mark) {
      this.tokens.push(CLOSE);
      if (level.mark.block) this.#closedBlock = this.tokens.length;
    }
    if (level.spaced) this.tokens.push(" ");
  }
}

/** What a person could see of the document, or of one element, after scrolling. */
export function capture(wanted: Capture): Token[] {
  const root = wanted.root === undefined ? document.documentElement : elementOf(wanted.root);
  const capturing = new Capturing(wanted);
  if (root) {
    walk(
      root,
      (node) => (node instanceof Text ? capturing.text(node) : capturing.enter(node)),
      (element) => capturing.leave(element),
    );
  }
  return redactTokens(capturing.tokens);
}
