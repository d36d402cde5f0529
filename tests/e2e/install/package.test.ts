import { exec, execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { storeZip } from "../../../scripts/build/store-zip.mjs";
import { DIST, mcpClient } from "../../support/clients.ts";
import { everydayBrowser, newHome } from "../../support/home.ts";
import { machineEnv, scratch } from "../../support/isolate.ts";
import { startKeyring } from "../../support/keyring.ts";
import { serveSite } from "../../support/site.ts";
import { click, startStandIn } from "../../support/stand-in.ts";
import { allowSite, switchOn } from "../../support/views.ts";

// The install test. It runs on Linux, macOS and Windows; only on Linux has it a keychain of its own.

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const SLOW = 300_000;
const GOAL = { goal: "Open the About page", completion_text: "Executive Summary" };
const PROGRAM = `import { connect, JevtabError, type Observation } from "jevtab";
const jev = connect();
await jev.open({ url: process.argv[2] ?? "" });
const page: Observation = await jev.observe();
const { verified } = await jev.run(${JSON.stringify(GOAL)});
// @ts-expect-error The types are real: a URL is no number.
const refused: unknown = await jev.open({ url: 1 }).catch((error) => error);
console.log(JSON.stringify([page.title, verified, refused instanceof JevtabError]));
`;

let site;
let tarball;
beforeAll(async () => {
  site = await serveSite({
    "/": '<title>Home</title><a href="/docs">Docs</a> <a href="/about">About</a>',
    "/about": "<title>About</title><h1>Executive Summary</h1>",
  });
  const folder = scratch();
  tarball = join(folder, (await npm(`pack --ignore-scripts --pack-destination "${folder}"`, ROOT)).split("\n").at(-1));
}, SLOW);
afterAll(() => site.close());

/** npm needs the machine's own registry settings and cache. */
async function npm(words, cwd) {
  const env = Object.fromEntries(
    Object.entries(machineEnv).filter(([name]) => !/^npm_config_local_prefix$/i.test(name)),
  );
  const command = `npm ${words} --prefer-offline --no-audit --no-fund --loglevel=error`;
  return (await promisify(exec)(command, { cwd, env })).stdout.trim();
}

async function installedFrom(spec) {
  const project = scratch();
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  await npm(`install "${spec}"`, project);
  return project;
}

/** A program in the folder that it gives can import the global package. */
async function installedGloballyFrom(spec) {
  const prefix = scratch();
  await npm(`install --global --prefix "${prefix}" "${spec}"`, prefix);
  expect(existsSync(join(prefix, process.platform === "win32" ? "jevtab.cmd" : "bin/jevtab"))).toBe(true);
  const folder = join(prefix, process.platform === "win32" ? "" : "lib");
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  return folder;
}

async function node(cwd, words, { env = {}, input = "" } = {}) {
  const running = promisify(execFile)(process.execPath, words, { cwd, env: { ...process.env, ...env } });
  running.child.stdin.end(input);
  return (await running.catch((error) => Promise.reject(new Error(`${error.message}${error.stdout}`)))).stdout;
}

async function gitUrlOfSource() {
  const repository = scratch();
  const isSource = (path) => !/^(\.git|\.cache|node_modules|dist|release)$/.test(relative(ROOT, path));
  cpSync(ROOT, repository, { recursive: true, filter: isSource });
  const commit = "git -c user.name=test -c user.email=test@example.invalid commit -qm source";
  await promisify(exec)(`git init -q && git add -A && ${commit}`, { cwd: repository });
  return `git+${pathToFileURL(repository)}`;
}

test.each([
  ["the tarball", () => installedFrom(tarball)],
  ["a git URL", async () => installedGloballyFrom(await gitUrlOfSource())],
])(
  "installed from %s, the command and a TypeScript program each run a goal",
  async (_, install) => {
    const project = await install();
    const cli = "node_modules/jevtab/dist/cli.cjs";
    expect(existsSync(join(project, "node_modules/jevtab/dist/skill/SKILL.md"))).toBe(true);
    const flags = ["--headless", "--unattended", "--provider", "local", site.url()];
    const browser = execFile(process.execPath, [cli, "launch", ...flags], { cwd: project });
    const exited = new Promise((resolve) => browser.on("exit", resolve));
    onTestFinished(() => browser.kill() && exited);
    expect(await new Promise((resolve) => browser.stdout.once("data", resolve))).toContain('"ready"');
    const run = await node(project, [cli, "run", "--goal", GOAL.goal, "--completion-text", GOAL.completion_text]);
    expect(JSON.parse(run).status).toBe("verified");

    writeFileSync(join(project, "main.ts"), PROGRAM);
    const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
    const options = ["--strict", "--module", "nodenext", "--target", "es2022", ...types];
    await node(project, [join(ROOT, "node_modules/typescript/bin/tsc"), ...options, "main.ts"]);
    expect(JSON.parse(await node(project, ["main.js", site.url()]))).toEqual(["Home", true, true]);
  },
  SLOW,
);

test(
  "after setup, an agent runs a goal in the everyday browser, also once the package is deleted",
  async () => {
    const keyring = process.platform === "linux" ? await startKeyring() : undefined;
    const jev = await startStandIn({ script: click(/About/) });
    onTestFinished(() => [jev.close(), keyring?.close()]);
    const config = '{\n  // mine\n  "mcpServers": {}\n}\n';
    const env = { ...(keyring?.env ?? jev.env), TYPESAFE_BASE_URL: jev.url };
    const home = newHome({ ".cursor/mcp.json": config }, { name: "김 철수 100%", env });
    await (await everydayBrowser(home, { extension: false })).close();

    const project = await installedFrom(tarball);
    const words = ["node_modules/jevtab/dist/cli.cjs", "setup", "--yes"];
    // Chrome for Testing, which CI uses, reads Chrome's registry key.
    if (process.platform === "win32") words.push("--browser", "chromium,chrome");
    const setup = JSON.parse(await node(project, words, { env: home.env, input: keyring ? jev.key : "" }));
    expect(setup).toMatchObject({ status: "ok", key: { status: keyring ? "stored" : "absent" } });

    async function runAsAgent(prepare) {
      jev.reset();
      const browser = await everydayBrowser(home);
      onTestFinished(() => browser.close());
      await prepare?.(browser);
      const { command, args } = JSON.parse(home.read(".cursor/mcp.json").replace("// mine", "")).mcpServers.jevtab;
      const bare = { HOME: home.root, PATH: process.platform === "win32" ? process.env.PATH : "/nowhere" };
      const agent = await mcpClient({
        command,
        args,
        env: process.getuid ? bare : { ...bare, USERPROFILE: home.root },
      });
      await expect
        .poll(async () => (await agent.call("jev_extension_status")).text)
        .toMatch(/"execution_ready": ?true/);
      await agent.call("jev_tabs", { op: "open", url: site.url() });
      const [result] = (await agent.call("jev_browser_run", GOAL)).text.split("\n");
      expect(JSON.parse(result)).toMatchObject({ status: "verified", provider: "jev" });
      expect(jev.requests.at(-1).headers.authorization).toBe(`Bearer ${jev.key}`);
      await agent.close();
      await browser.close();
    }
    await runAsAgent(async (browser) => {
      await allowSite(browser, site.origin);
      await switchOn(browser);
    });
    rmSync(project, { recursive: true });
    await runAsAgent();

    await node(home.root, [join(DIST, "cli.cjs"), "uninstall", "--yes", "--remove-data"], { env: home.env });
    expect(home.read(".cursor/mcp.json")).toBe(config);
    expect(Object.keys(home.snapshot()).filter((path) => /jevtab/i.test(path))).toEqual([]);
  },
  SLOW,
);

test("the store's zip has the manifest at its top, without a key, and every licence", () => {
  const files = unzipSync(storeZip(DIST));
  const text = (name) => Buffer.from(files[name]).toString();
  const manifest = JSON.parse(text("manifest.json"));
  expect(manifest).not.toHaveProperty("key");
  for (const name of [manifest.background.service_worker, manifest.action.default_popup, manifest.icons["128"]])
    expect(Buffer.from(files[name])).toEqual(readFileSync(join(DIST, "extension", name)));
  for (const library of ["preact", "undici", "zod", "webextension-polyfill", "@clack/core"])
    expect(new RegExp(`^${library} .*\\n\\n.`, "m").test(text("THIRD-PARTY-LICENSES.txt")), library).toBe(true);
});
