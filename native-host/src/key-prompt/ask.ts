import { execFile } from "node:child_process";
import { basename } from "node:path";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { findPromptProgram } from "./programs.ts";

const MESSAGES = {
  en: "Paste your Jev API key. It goes to the keychain, and never into the browser.",
  ko: "Jev API 키를 붙여 넣으세요. 키는 키체인에 저장되며 브라우저에는 전달되지 않습니다.",
};
const CANCELLED = 1;
const PATIENCE_MS = 10 * 60 * 1000;
const FIX = "Run `jevtab key set` in a terminal.";

/** Asks for the key in the OS's own masked prompt, from where a pipe brings it. Undefined means cancelled. */
export async function askForKey(language: keyof typeof MESSAGES): Promise<string | undefined> {
  const program = findPromptProgram();
  if (!program) throw new JevtabError("no_key", "This system has no masked prompt.", { fix: FIX });
  return new Promise((resolve, reject) => {
    const child = execFile(program.file, program.args(MESSAGES[language]), { timeout: PATIENCE_MS }, (error, typed) => {
      process.off("exit", dismiss);
      if (!error) resolve(typed.trim() || undefined);
      else if (error.code === CANCELLED || error.killed) resolve(undefined);
      // The error itself could quote what the program printed.
      else reject(new JevtabError("no_key", `${basename(program.file)} could not show its prompt.`, { fix: FIX }));
    });
    const dismiss = (): void => void child.kill();
    process.on("exit", dismiss);
  });
}
