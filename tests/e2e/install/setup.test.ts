import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { parse as parseJsonc } from "jsonc-parser";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { expect, test } from "vitest";
import { prepareProfile } from "../../../native-host/src/launch/profile.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { Draft } from "../../../scripts/install/apply/draft.ts";
import { launcherText } from "../../../scripts/install/plan/launcher.ts";
import { CLI } from "../../support/clients.ts";
import { CHROMIUM_HAS_RUN, newHome } from "../../support/home.ts";

const MANIFEST = "NativeMessagingHosts/com.jevtab.host.json";
const SKILL = ".agents/skills/jevtab/SKILL.md";
const LIVED_IN = {
  ...CHROMIUM_HAS_RUN,
  ".claude.json": '{\n  "numStartups": 3,\n  "mcpServers": {}\n}',
  ".claude/CLAUDE.md": "Be brief.",
  ".codex/config.toml": '# mine\r\nmodel = "o3"\r\n',
  ".gemini/settings.json": '\ufeff{\r\n  // dark, please\r\n  "theme": "dark",\r\n}\r\n',
  ".config/Code/User/settings.json": "{}",
  ".cursor/mcp.json": Buffer.from('\ufeff{"mcpServers": {"other": {"command": "x"}}}', "utf16le"),
  ".aside/u/0/settings.json": '{"mcp": {"servers": {}}, "name": "Kim"}',
  ".aside/u/1/settings.json": "{}",
};

const untouched = ({ json }) => json.changes.filter(({ action }) => action === "untouched");

test("setup connects everything, a second setup changes nothing, and uninstall leaves no trace", async () => {
  const home = newHome(LIVED_IN);
  chmodSync(home.path(".claude.json"), 0o600);
  // The usual umask would take a bit from this mode.
  chmodSync(home.path(".codex/config.toml"), 0o664);
  const before = home.snapshot();
  const dryRun = await home.cli(["setup", "--dry-run", "--default-tool"]);
  expect(home.snapshot()).toEqual(before);

  const first = await home.setup(["--default-tool"]);
  expect(first).toMatchObject({ code: 0, json: { status: "ok", key: { status: "absent" }, connected: false } });
  expect(first.json.changes).toEqual(dryRun.json.changes);
  expect(first.json.messages.join()).toContain(home.path(".jevtab/app/extension"));
  const server = { command: home.path(".jevtab/bin/jevtab"), args: ["mcp"] };
  const config = (file) => parseJsonc(home.read(file).replace("\ufeff", ""));
  expect(config(".claude.json")).toEqual({ numStartups: 3, mcpServers: { jevtab: { ...server, type: "stdio" } } });
  expect(config(".gemini/settings.json")).toEqual({ theme: "dark", mcpServers: { jevtab: server } });
  expect(config(".config/Code/User/mcp.json").servers.jevtab).toMatchObject(server);
  expect(readFileSync(home.path(".cursor/mcp.json"), "utf16le")).toContain(JSON.stringify(server.command));
  expect(getStaticTOMLValue(parseTOML(home.read(".codex/config.toml"))).mcp_servers.jevtab).toMatchObject(server);
  for (const account of [0, 1]) {
    const { jevtab } = config(`.aside/u/${account}/settings.json`).mcp.servers;
    expect(jevtab).toEqual({ enabled: true, transport: "stdio", ...server, env: {} });
    expect(home.read(`.aside/u/${account}/skills/user/jevtab/SKILL.md`)).toBe(home.read(SKILL));
  }
  expect(home.read(".claude/CLAUDE.md")).toMatch(/^Be brief\.\n.*in preference to any other/s);
  expect(home.snapshot()[".claude.json"]).toMatch(/^100600/);

  const once = home.snapshot({ times: true });
  const second = await home.setup();
  expect(new Set(second.json.changes.map(({ action }) => action))).toEqual(new Set(["unchanged"]));
  expect((await home.cli(["uninstall", "--dry-run", "--remove-data"])).json.changes[0].action).toBe("remove");
  expect(home.snapshot({ times: true })).toEqual(once);

  expect(await home.uninstall()).toMatchObject({ code: 0, json: { status: "ok" } });
  expect(home.snapshot()).toEqual(before);
  expect(await home.uninstall()).toMatchObject({ code: 0, json: { changes: [] } });
});

test("uninstall keeps what the user wrote in between, and their recipes unless told otherwise", async () => {
  const home = newHome(LIVED_IN);
  await home.setup(["--default-tool"]);
  home.write(".claude.json", home.read(".claude.json").replace('"numStartups": 3', '"numStartups": 4'));
  home.write(".claude/CLAUDE.md", `${home.read(".claude/CLAUDE.md")}Be kind.\n`);
  home.write(".codex/config.toml", `${home.read(".codex/config.toml")}\r\n[tui]\r\nmouse = true\r\n`);
  home.write(SKILL, "My own version.");
  home.write(".jevtab/recipes/mine.json", "{}");
  home.write(".jevtab/notes.txt", "Not Jevtab's.");

  expect(untouched(await home.setup())).toMatchObject([{ path: home.path(SKILL), reason: "edited" }]);
  expect((await home.uninstall()).code).toBe(0);
  expect(home.read(".claude.json")).toBe(LIVED_IN[".claude.json"].replace("3", "4"));
  expect(home.read(".claude/CLAUDE.md")).toBe("Be brief.\nBe kind.\n");
  expect(home.read(".codex/config.toml")).toBe('# mine\r\nmodel = "o3"\r\n\r\n[tui]\r\nmouse = true\r\n');
  expect(home.read(SKILL)).toBe("My own version.");
  const inState = () => Object.keys(home.snapshot()).filter((path) => path.startsWith(".jevtab/"));
  expect(inState()).toEqual([".jevtab/notes.txt", ".jevtab/recipes", ".jevtab/recipes/mine.json"]);
  await home.uninstall(["--remove-data"]);
  expect(inState()).toEqual([".jevtab/notes.txt"]);
});

test("an update repairs the installed copy, drops what an older one left, and keeps what was connected", async () => {
  const home = newHome(LIVED_IN);
  await home.setup(["--agent", "codex", "--aside-account", "1"]);
  expect(home.read(".claude.json")).toBe(LIVED_IN[".claude.json"]);
  expect(home.read(".aside/u/0/settings.json")).toBe(LIVED_IN[".aside/u/0/settings.json"]);
  const installed = home.snapshot();

  await home.setup(["--agent", "none", "--aside-account", "none", "--default-tool"]);
  expect(home.read(".codex/AGENTS.md")).toContain("Jevtab");
  home.write(".jevtab/app/chunk-OLD.js", "");
  home.write(".jevtab/app/host.js", "an older host");
  chmodSync(home.path(".jevtab/bin/jevtab-host"), 0o644);
  rmSync(home.path(".config/chromium", MANIFEST));
  await home.setup(["--agent", "none", "--aside-account", "none", "--no-default-tool"]);
  expect(home.snapshot()).toEqual(installed);
});

test("only a browser that has run gets a manifest, and any fork by its folder", async () => {
  const home = newHome({
    ".config/BraveSoftware/Brave-Browser/Local State": "{}",
    ".config/google-chrome/NativeMessagingHosts/other.json": "{}",
    "snap/chromium/common/chromium/Local State": "{}",
    "fork/Local State": "{}",
  });
  const { json } = await home.setup(["--browser-dir", home.path("fork")]);
  const manifests = Object.keys(home.snapshot()).filter((path) => path.endsWith(MANIFEST));
  expect(manifests).toEqual([`.config/BraveSoftware/Brave-Browser/${MANIFEST}`, `fork/${MANIFEST}`]);
  expect(json.messages[0]).toMatch(/Chromium \(Snap\) is left out/);

  const registered = home.read(`fork/${MANIFEST}`);
  await prepareProfile(home.path("fork"), "/elsewhere/host.js");
  expect(home.read(`fork/${MANIFEST}`)).toBe(registered);
});

test("a config that cannot be edited safely is left as it is and named, and the rest goes on", async () => {
  const home = newHome({
    ...LIVED_IN,
    ".claude.json": '{\n"a": 1\n"b": 2}',
    ".codex/config.toml": Buffer.from("# café\n", "latin1"),
  });
  chmodSync(home.path(".gemini/settings.json"), 0o444);
  const before = home.snapshot();
  const result = await home.setup();
  expect(result).toMatchObject({ code: 1, json: { status: "incomplete" } });
  expect(untouched(result).map(({ reason }) => reason)).toEqual(["unparsable", "encoding", "read_only"]);
  expect(result.json.messages[0]).toMatch(/\.claude\.json is left as it is: it cannot be parsed.*line 3/);
  for (const file of [".claude.json", ".codex/config.toml", ".gemini/settings.json"])
    expect(home.snapshot()[file]).toBe(before[file]);

  // What uninstall cannot take out now, it takes out once the file is repaired.
  const registered = home.read(".aside/u/1/settings.json");
  home.write(".aside/u/1/settings.json", `${registered}}`);
  expect(untouched(await home.uninstall())).toMatchObject([{ path: home.path(".aside/u/1/settings.json") }]);
  home.write(".aside/u/1/settings.json", registered);
  expect((await home.uninstall()).code).toBe(0);
  expect(home.snapshot()).toEqual(before);
});

test("linked config files stay links, in a very long home folder with a state folder of its own", async () => {
  const home = newHome(
    { "dotfiles/claude.json": "{}\n", "dotfiles/AGENTS.md": "Mine.\n" },
    { name: "long".repeat(60) },
  );
  home.env.JEVTAB_HOME = home.path("state");
  for (const folder of [".claude", ".codex"]) mkdirSync(home.path(folder));
  symlinkSync("dotfiles/claude.json", home.path(".claude.json"));
  symlinkSync("../dotfiles/not-yet.toml", home.path(".codex/config.toml"));
  for (const file of [".claude/CLAUDE.md", ".codex/AGENTS.md"]) symlinkSync("../dotfiles/AGENTS.md", home.path(file));
  const before = home.snapshot();

  expect((await home.setup(["--default-tool"])).code).toBe(0);
  expect(home.snapshot()).toMatchObject({ ".claude.json": before[".claude.json"], ".codex/config.toml": /^->/ });
  expect(home.read("dotfiles/not-yet.toml")).toContain(home.path("state/bin/jevtab"));
  expect(home.read("dotfiles/AGENTS.md").match(/jevtab:begin/g)).toHaveLength(1);
  // The launcher knows the state folder, and can remove the very copy that it runs.
  execFileSync(home.path("state/bin/jevtab"), ["uninstall", "--yes"], { env: { HOME: home.root } });
  expect(home.snapshot()).toEqual(before);
});

test("a failure part-way puts everything back", async () => {
  const home = newHome({ ...LIVED_IN, ".aside/u/1/skills": "A file, where the last folder has to go." });
  const before = home.snapshot();
  const { code, json } = await home.setup();
  expect([code, json.error.code]).toEqual([1, "setup_failed"]);
  expect(json.error.message).toMatch(/u\/1\/skills.*Everything was put back/);
  expect(home.snapshot()).toEqual(before);
});

test("a write that is cut short, as on a full disk, leaves the config whole", () => {
  const home = newHome({ ".claude.json": JSON.stringify({ history: "x".repeat(20_000_000) }) });
  const before = home.snapshot();
  // Each file of the program is within this limit on a file's size, and the config is not.
  const words = ["-c", 'ulimit -f 16000; exec "$@"', "sh", process.execPath, CLI, "setup", "--yes"];
  const { error } = JSON.parse(spawnSync("sh", words, { env: { ...process.env, ...home.env } }).stdout);
  expect(error.message).toMatch(/\.claude\.json.*too large.*Everything was put back/);
  expect(home.snapshot()).toEqual(before);
});

test.runIf(process.getuid() === 0)("under sudo, it leaves no file of root's in the user's home folder", async () => {
  const home = newHome(LIVED_IN, { env: { SUDO_USER: "someone" } });
  chownSync(home.root, 1000, 1000);
  const before = home.snapshot();
  for (const { json } of [await home.setup(), await home.uninstall()]) expect(json.error.fix).toContain("without sudo");
  expect(home.snapshot()).toEqual(before);
});

test("a config that its agent writes at the last moment is not overwritten", async () => {
  const home = newHome({ "a.json": "{}", "b.json": "{}" });
  const draft = new Draft();
  for (const file of ["a.json", "b.json"]) draft.edit(home.path(file), () => "ours");
  home.write("b.json", "theirs");
  await expect(draft.commit()).rejects.toThrow(/just written .*b\.json/);
  expect([home.read("a.json"), home.read("b.json")]).toEqual(["{}", "theirs"]);
});

test("a state folder with an app folder of the user's own is refused", async () => {
  const home = newHome({ "app/page.tsx": "Mine." });
  const before = home.snapshot();
  expect((await home.setup([], { env: { JEVTAB_HOME: home.root } })).json.error.message).toContain("not Jevtab's");
  expect(home.snapshot()).toEqual(before);
});

test("with no terminal it never waits, and bad flags change nothing", async () => {
  const home = newHome(LIVED_IN);
  const before = home.snapshot();
  async function withStdinOpen(...words) {
    const child = spawn(process.execPath, [CLI, ...words], { env: { ...process.env, ...home.env } });
    const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
    return JSON.parse(output);
  }
  for (const command of ["setup", "uninstall"]) expect((await withStdinOpen(command)).error.fix).toContain("--yes");
  for (const flags of [
    ["--agent", "emacs"],
    ["--browser", "arc"],
    ["--aside-account", "7"],
    ["--browser-dir", home.path("absent")],
    ["--registry-key", "HKCU\\Software\\Fork"],
    ["--wait", "soon"],
    ["--key-stdin", "--no-key"],
    ["--key-stdin"],
    ["--endpoint", "ftp://example"],
  ]) {
    expect((await home.setup(flags)).code, flags.join(" ")).toBe(2);
  }
  expect(home.snapshot()).toEqual(before);
  expect((await withStdinOpen("setup", "--yes")).status).toBe("ok");
});

test("it speaks Korean where the system does, or when told to", async () => {
  const home = newHome();
  const said = async (flags, env) => (await home.cli(["setup", "--dry-run", ...flags], { env })).json.messages[0];
  expect(await said([], { LC_ALL: "ko_KR.UTF-8" })).toContain("연결된 브라우저가 없습니다");
  expect(await said(["--lang", "ko"])).toContain("연결된 브라우저가 없습니다");
  expect(await said(["--lang", "en"], { LC_ALL: "ko_KR.UTF-8" })).toContain("No browser is connected");
});

test("a launcher whose Node is gone finds the next version, without a PATH, and passes over one too old", () => {
  const home = newHome({
    "nvm/v18.0.0/bin/node": '#!/bin/sh\n[ "$1" = -e ] && exit 1\necho too old',
    "nvm/v22.0.0/bin/node": `#!/bin/sh\n: > "$HOME/used"\nexec '${process.execPath}' "$@"`,
  });
  for (const version of ["v18.0.0", "v22.0.0"]) chmodSync(home.path("nvm", version, "bin/node"), 0o755);
  const machine = { system: "linux", home: home.root, node: home.path("nvm/v20.19.0/bin/node") };
  writeFileSync(home.path("launcher"), launcherText(machine, { script: CLI }), { mode: 0o755 });
  const said = execFileSync(home.path("launcher"), ["--version"], { env: { HOME: home.root, PATH: "/nowhere" } });
  expect([String(said).trim(), existsSync(home.path("used"))]).toEqual([VERSION, true]);
});
