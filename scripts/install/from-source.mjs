import { readFileSync } from "node:fs";
import { ensureBuilt, run } from "../dev/project.mjs";

// What Install.command and Install.cmd run: it checks Node's version, builds, and starts setup.

const oldest = JSON.parse(readFileSync("package.json", "utf8")).engines.node.replace(">=", "");
if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
  console.error(`Jevtab needs Node ${oldest} or later, and this is ${process.versions.node}: https://nodejs.org`);
  console.error(`Jevtab에는 Node ${oldest} 이상이 필요합니다: https://nodejs.org`);
  process.exit(1);
}
ensureBuilt();
// Ctrl+C is for setup, which has a result to give before the shell takes the terminal back.
process.on("SIGINT", () => {});
run(process.execPath, ["--", "dist/cli.cjs", "setup", ...process.argv.slice(2)]);
