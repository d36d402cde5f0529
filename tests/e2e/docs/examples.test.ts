import { exec } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { CLI } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { startKeyring } from "../../support/keyring.ts";
import { realSite } from "../../support/real-pages.ts";
import { PROJECT, repositoryOf } from "../../support/repository.ts";
import { serveSite } from "../../support/site.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { blocksOf, commandsOf, PAGES } from "./manual.ts";

// The manual's examples run as written, but for their sites, refs and run ids, which become those of pages on loopback.

const SHOP = `<!doctype html><title>Shop</title><h1>Shop</h1><p>Refunds take five days.</p>
  <form onsubmit="return false"><input aria-label="Search"></form> <button type="button">Show orders</button>
  <table><tr><th>Order<th>Item<tr><td>1<td>Lamp<tr><td>2<td>Desk<tr><td>3<td>Chair</table>`;
const CLUB = `<!doctype html><title>Club</title>
  <form onsubmit="document.body.textContent = 'Welcome aboard'; return false">
  <label>Email <input type="email" required></label> <label>Password <input type="password"></label>
  <label>Plan <select><option></option><option>Solo</option><option>Studio</option></select></label>
  <button>Sign up</button></form>`;

const SIGN_IN = CLUB.replace(/<label>Plan.*/, "").replace("Sign up", "Sign in");

const SET_SECRET = "jevtab secret set password --origin https://shop.example";

/** These install, test or call another program. Other tests cover the first two. */
const NOT_RUN = /^(\w+=\S+ )?(npm (test|run)|\.\/Install|claude )/;

const [sqlite, site, standIn, keyring] = await Promise.all([
  realSite("sqlite"),
  serveSite({ "/": SHOP, "/join": CLUB, "/sign-in": SIGN_IN }),
  startStandIn(),
  startKeyring(),
]);
const browser = await launchBrowser(undefined, keyring.env);
afterAll(() => Promise.all([browser, sqlite, site, standIn, keyring].map((thing) => thing.close())));

const bin = scratch();
symlinkSync(CLI, join(bin, "jevtab"));
const env = {
  ...process.env,
  ...keyring.env,
  ...standIn.env,
  PATH: bin + delimiter + process.env.PATH,
  JEVTAB_PROFILE_ID: browser.profileId,
};

const onLoopback = (text) =>
  text.replaceAll("https://sqlite.org", sqlite.origin).replaceAll("https://shop.example", site.origin);

async function shell(command, cwd, input = command.includes("secret set") ? "correct horse battery" : standIn.key) {
  const running = promisify(exec)(onLoopback(command), { cwd, env });
  running.child.stdin.on("error", () => {}).end(input);
  return running.then(
    ({ stdout }) => stdout,
    ({ stdout, stderr }) => expect.fail(`${command}\n${stdout}${stderr}`),
  );
}

function userFolder() {
  const { root, git } = repositoryOf({
    "retry.ts": "export const tries = 3;\n",
    "page.txt": "A shop, with a link to the orders.",
    "page.json": JSON.stringify({ elements: [{ ref: "e1", role: "link", label: "G" }] }),
    "steps.json": "[]",
  });
  git("branch", "--move", "--force", "main");
  return root;
}

/** Opens the page that a command takes for granted, and gives the command with that page's ref or run id. */
async function prepare(command) {
  const { jev } = browser;
  const signsUp = /Sign up|signup|--resume/.test(command);
  const { tabs } = await jev.tabs({ task: "default" });
  const form = signsUp ? "/join" : command.includes("Sign in") && "/sign-in";
  if (form || tabs.length === 0) await jev.open({ url: site.url(form || "/") });
  if (command.includes("--resume")) {
    const { run_id } = await jev.run({ goal: "Sign up", completion_text: "Welcome aboard" });
    return command.replace(/run-\w+/, run_id);
  }
  if (!/--(ref|target) e\d+/.test(command)) return command;
  const role = /act (fill|type)/.test(command) ? "textbox" : "button";
  const { ref } = (await jev.observe()).elements.find((element) => element.role === role);
  return command.replace(/(--(?:ref|target)) e\d+/, `$1 ${ref}`);
}

const withExamples = Object.entries(PAGES)
  .map(([path, text]) => [path, commandsOf(text).filter((command) => !NOT_RUN.test(command))])
  .filter(([, commands]) => commands.length > 0);
const started = new Set();

test.each(withExamples)("the commands of %s succeed", { timeout: 180_000 }, async (_, commands) => {
  const folder = userFolder();
  await browser.jev.finish();
  if (!commands.some((command) => command.includes("secret set"))) await shell(SET_SECRET, folder);
  for (const command of commands) {
    const bare = command.replace(/ +#.*/, "");
    if (!bare.startsWith("npm start")) await shell(await prepare(command), folder);
    else if (!started.has(bare) && started.add(bare)) expect(await shell(bare, PROJECT)).toMatch(/^verified in/m);
  }
  if ((await shell("jevtab secret list", folder)).includes("password"))
    await shell("jevtab secret remove password", folder);
});

test("the README's program ends verified", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(PROJECT, join(folder, "node_modules/jevtab"));
  writeFileSync(join(folder, "example.mjs"), onLoopback(blocksOf(PAGES["README.md"], "js")[0]));
  expect(await shell("node example.mjs", folder)).toBe("verified\n");
});
