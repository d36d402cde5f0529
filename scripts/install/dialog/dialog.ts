import { homedir } from "node:os";
import { sep } from "node:path";
import * as clack from "@clack/prompts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { Change } from "../apply/reconcile.ts";
import { ENGLISH, type Words } from "./english.ts";
import { KOREAN } from "./korean.ts";

export interface DialogFlags {
  yes?: boolean;
  dryRun?: boolean;
  lang?: "en" | "ko";
  json?: boolean;
  compact?: boolean;
}

function systemLanguage(): string {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
}

function shortened(path: string): string {
  return path.startsWith(`${homedir()}${sep}`) ? `~${path.slice(homedir().length)}` : path;
}

/** Talks to a person on a terminal. Elsewhere it shows nothing, and keeps its messages for the JSON result. */
export class Dialog {
  readonly words: Words;
  readonly messages: string[] = [];
  /** A person is watching. */
  readonly shows: boolean;
  /** Questions are put to that person. Otherwise each takes its default. */
  readonly asks: boolean;

  constructor({ yes, dryRun, lang, json, compact }: DialogFlags, title: "setupTitle" | "uninstallTitle") {
    this.words = /^ko(?![a-z])/i.test(lang ?? systemLanguage()) ? KOREAN : ENGLISH;
    this.shows = Boolean(process.stdout.isTTY) && !json && !compact;
    this.asks = this.shows && Boolean(process.stdin.isTTY) && !yes && !dryRun;
    if (!this.asks && !yes && !dryRun)
      throw new JevtabError("bad_usage", this.words.askTerminal, { fix: this.words.askTerminalFix });
    if (this.shows) clack.intro(this.words[title]);
  }

  say(level: "info" | "success" | "warn", message: string): void {
    this.messages.push(message);
    if (this.shows) clack.log[level](message);
  }

  /** No box is drawn round the lines, because it would break a path that the user has to copy. */
  list(title: string, lines: string[]): void {
    if (this.shows) clack.log.step([title, ...lines].join("\n"));
  }

  /** Shows what would change, and names what has to stay as it is. `more` are changes outside the file system. */
  showPlan(changes: Change[], more: string[] = []): void {
    const { actions, kinds, reasons, untouched, plan } = this.words;
    const lines = changes.flatMap(({ action, kind, owner, path }) => {
      if (action === "unchanged" || action === "untouched") return [];
      return `${actions[action].padEnd(6)} ${kinds[kind](shortened(path))}  (${owner})`;
    });
    lines.push(...more.map((what) => `${actions.remove.padEnd(6)} ${shortened(what)}`));
    if (lines.length > 0) this.list(plan, lines);
    for (const { path, reason, detail } of changes) {
      if (reason) this.say("warn", `${untouched(path, reasons[reason])}${detail ? ` (${detail})` : ""}`);
    }
  }

  async confirm(message: string, initialValue: boolean): Promise<boolean> {
    if (!this.asks) return initialValue;
    return this.#answer(
      await clack.confirm({ message, initialValue, active: this.words.yes, inactive: this.words.no }),
    );
  }

  /** Ends the command, with nothing changed, unless the user agrees. */
  async agree(message: string): Promise<void> {
    if (!(await this.confirm(message, true))) this.#answer(clack.CANCEL_SYMBOL);
  }

  /** All are ticked at first. */
  async pick<T extends { id: string; name: string }>(question: string, offered: T[]): Promise<T[]> {
    if (!this.asks || offered.length === 0) return offered;
    const picked = await clack.multiselect({
      message: `${question} (${this.words.pickHint})`,
      options: offered.map(({ id, name }) => ({ value: id, label: name })),
      initialValues: offered.map(({ id }) => id),
      required: false,
      showInstructions: false,
    });
    return offered.filter(({ id }) => this.#answer(picked).includes(id));
  }

  /** Cancelling is the same as giving nothing. */
  async secret(message: string): Promise<string> {
    const answer = this.asks && (await clack.password({ message }));
    return typeof answer === "string" ? answer.trim() : "";
  }

  /** Closes the dialog with a line that sums up the result. */
  end<R extends { status: "ok" | "incomplete"; dry_run: boolean }>(result: R): R {
    const { done, dryRun, incomplete } = this.words;
    if (this.shows) clack.outro(result.dry_run ? dryRun : result.status === "ok" ? done : incomplete);
    return result;
  }

  #answer<T>(answer: T | typeof clack.CANCEL_SYMBOL): T {
    if (!clack.isCancel(answer)) return answer;
    throw new JevtabError("cancelled", this.words.cancelled, { fix: this.words.cancelledFix });
  }
}
