import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { clip } from "../../../packages/core/src/text/clip.ts";

/** Limit: how long `jev_ask`'s command may run, in seconds. */
const COMMAND_TIMEOUT_S = 45;
/** Limit: how much of each of a command's two outputs Jev sees, in characters, besides repeated lines and marks for gaps. */
const MAX_OUTPUT_LENGTH = 12_000;

const LINE_LENGTH = 400;
const FAILURE =
  /\b(error|fail(ed|ure|ing)?|fatal|panic|exception|traceback|assert\w*|expected|not ok)\b|[✗✖×]|\wError\b/i;
const LINES_AFTER_FAILURE = 2;

export interface CommandOutput {
  command: string;
  exit_code: number | null;
  timed_out: boolean;
  stdout: string;
  stderr: string;
  truncated: boolean;
}

interface Line {
  text: string;
  number: number;
  repeats: number;
}

/** Keeps a stream's beginning, its failures and its end, in bounded memory however much it prints. */
class Digest {
  readonly #head: Line[] = [];
  readonly #failures: Line[] = [];
  readonly #tail: Line[] = [];
  readonly #room = { head: MAX_OUTPUT_LENGTH * 0.2, failures: MAX_OUTPUT_LENGTH * 0.4, tail: MAX_OUTPUT_LENGTH * 0.4 };
  #last: Line | undefined;
  #partial = "";
  #keepUntil = 0;
  truncated = false;

  write(chunk: string): void {
    const lines = (this.#partial + chunk).split(/\r?\n/);
    this.#partial = (lines.pop() ?? "").slice(0, LINE_LENGTH * 4);
    for (const line of lines) this.#add(line);
  }

  end(): string {
    if (this.#partial) this.#add(this.#partial);
    const kept = [...new Set([...this.#head, ...this.#failures, ...this.#tail])].sort((a, b) => a.number - b.number);
    return kept
      .flatMap(({ text, number, repeats }, place) => {
        const gap = number - (kept[place - 1]?.number ?? 0) - 1;
        this.truncated ||= gap > 0 || repeats > 2;
        const again = repeats > 2 ? [`[repeated ${repeats} more times]`] : Array(repeats).fill(text);
        return [...(gap > 0 ? [`[${gap} lines left out]`] : []), text, ...again];
      })
      .join("\n");
  }

  #add(raw: string): void {
    const whole = stripVTControlCharacters(raw);
    const text = clip(whole, LINE_LENGTH);
    this.truncated ||= whole.length > LINE_LENGTH;
    if (text === this.#last?.text) {
      this.#last.repeats += 1;
      return;
    }
    const line = { text, number: (this.#last?.number ?? 0) + 1, repeats: 0 };
    const size = text.length + 1;
    this.#last = line;
    this.#room.head -= size;
    if (this.#room.head >= 0) {
      this.#head.push(line);
      return;
    }
    if (FAILURE.test(text)) this.#keepUntil = line.number + LINES_AFTER_FAILURE;
    if (line.number <= this.#keepUntil && this.#room.failures >= size) {
      this.#failures.push(line);
      this.#room.failures -= size;
      return;
    }
    this.#tail.push(line);
    this.#room.tail -= size;
    // The end may use the room that failures have not.
    while (this.#room.tail + this.#room.failures < 0) this.#room.tail += (this.#tail.shift()?.text.length ?? 0) + 1;
  }
}

function environment(): NodeJS.ProcessEnv {
  const key = process.env.TYPESAFE_API_KEY?.trim();
  const harmless = Object.entries(process.env).filter(
    ([name, value]) => !/^TYPESAFE_/i.test(name) && !(key && value?.includes(key)),
  );
  return { ...Object.fromEntries(harmless), CI: "1" };
}

/** Runs a caller's shell command, and ends it with all that it started when its time is up or the call is cancelled. */
export async function runCommand(
  command: string,
  cwd: string,
  signal: AbortSignal,
  timeoutS = COMMAND_TIMEOUT_S,
): Promise<CommandOutput> {
  signal.throwIfAborted();
  const grouped = process.platform !== "win32";
  const child = spawn(command, {
    cwd,
    shell: true,
    detached: grouped,
    env: environment(),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [out, err] = [new Digest(), new Digest()];
  child.stdout.setEncoding("utf8").on("data", (chunk) => out.write(chunk));
  child.stderr.setEncoding("utf8").on("data", (chunk) => err.write(chunk));

  let timed_out = false;
  function end(): void {
    try {
      if (grouped && child.pid) process.kill(-child.pid, "SIGKILL");
      else child.kill();
    } catch {
      // It has ended by itself.
    }
  }
  function abandon(): void {
    timed_out = true;
    end();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
  const timer = setTimeout(abandon, timeoutS * 1000);
  signal.addEventListener("abort", abandon);
  child.once("exit", end);
  const [exit_code] = await once(child, "close").finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", abandon);
  });
  signal.throwIfAborted();
  const [stdout, stderr] = [out.end(), err.end()];
  return { command, exit_code, timed_out, stdout, stderr, truncated: out.truncated || err.truncated };
}
