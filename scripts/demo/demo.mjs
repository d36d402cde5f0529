import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { Command } from "commander";
import { connect } from "../../dist/index.js";
import { DEMO_RUN, serveShop } from "./shop.mjs";

const program = new Command("npm start --")
  .description("Launches a browser with Jevtab and carries out a goal, on a demo shop or on any page.")
  .option("--url <URL>", "The page to start on.")
  .option("--goal <TEXT>", "What to do there.")
  .option("--completion-text <TEXT>", "Text that the page shows once it is done. Without it, nothing can be verified.")
  .option("--provider <NAME>", "`jev` needs a key.", "local")
  .option("--headless", "Show no window.")
  .parse();
const { url, goal, completionText, provider, headless } = program.opts();
if (Boolean(url) !== Boolean(goal)) program.error("Give both --url and --goal, or neither.", { exitCode: 2 });

function fail({ message, fix }) {
  console.error(`${message}\n${fix}`);
  process.exitCode = 1;
}

async function carryOut(jevtab, run) {
  console.log(`Goal: ${run.goal}\nProvider: ${provider}\n`);
  const result = await jevtab.run(run, { onProgress: ({ message }) => console.log(`  ${message}`) });
  console.log(
    `\n${result.status} in ${Math.round(result.elapsed_ms)} ms, at ${result.url}\n${result.reason ?? ""}`.trimEnd(),
  );
  if (!result.verified) process.exitCode = 1;
}

const flags = ["--provider", provider, ...(headless ? ["--headless"] : []), "--", url ?? (await serveShop())];
const launcher = spawn(process.execPath, ["dist/cli.cjs", "launch", ...flags], {
  stdio: ["ignore", "pipe", "inherit"],
});
let printed = "";
for await (const line of createInterface(launcher.stdout)) {
  printed += line;
  if (line.endsWith("}") && !line.startsWith(" ")) break;
}
const ready = JSON.parse(printed);
if (ready.error) fail(ready.error);
else {
  await carryOut(
    connect({ profileId: ready.profile_id }),
    url ? { goal, completion_text: completionText } : DEMO_RUN,
  ).catch(fail);
  launcher.kill();
  await once(launcher, "exit");
}
