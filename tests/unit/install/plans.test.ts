import { describe, expect, test } from "vitest";
import { launchItems } from "../../../native-host/src/launch/profile.ts";
import { EXTENSION_ID } from "../../../packages/core/src/protocol/identity.ts";
import { defaultValueIn } from "../../../scripts/install/apply/registry.ts";
import { asideAccount, knownAgents } from "../../../scripts/install/plan/agents.ts";
import { knownBrowsers, otherBrowser } from "../../../scripts/install/plan/browsers.ts";
import { planSetup } from "../../../scripts/install/plan/plan.ts";

const MANIFEST = "NativeMessagingHosts/com.jevtab.host.json";

function plan(machine, { browsers = [], agents = [], default_tool = false }) {
  const choices = {
    browsers: knownBrowsers(machine).filter(({ id }) => browsers.includes(id)),
    agents: [...knownAgents(machine), asideAccount(machine, "0")].filter(({ id }) => agents.includes(id)),
    default_tool,
  };
  return planSetup(machine, choices, "the skill");
}

/** The paths of a plan, without the three of the program itself. */
const pathsOf = (...given) =>
  plan(...given)
    .slice(3)
    .map(({ path }) => path);

describe("macOS", () => {
  const home = "/Users/Kim Lee";
  const support = `${home}/Library/Application Support`;
  const node = "/opt/homebrew/Cellar/node/22.1.0_1/bin/node";
  const mac = { system: "macos", home, state: `${home}/.jevtab`, node, env: {} };

  test.each([
    ["chrome", ["Google/Chrome"]],
    ["chromium", ["Chromium"]],
    ["edge", ["Microsoft Edge"]],
    ["brave", ["BraveSoftware/Brave-Browser", "Google/Chrome"]],
    ["vivaldi", ["Vivaldi"]],
    ["opera", ["com.operasoftware.Opera", "Google/Chrome"]],
    ["arc", ["Arc/User Data"]],
    ["aside", ["Aside"]],
    ["comet", ["Comet"]],
    ["tabbit", ["Tabbit Browser"]],
  ])("%s gets its manifest", (id, folders) => {
    expect(pathsOf(mac, { browsers: [id] })).toEqual(folders.map((folder) => `${support}/${folder}/${MANIFEST}`));
  });

  test("a manifest admits our extension alone, and a shared one is written once", () => {
    const shared = plan(mac, { browsers: ["chrome", "brave"] }).filter(({ path }) => path.includes("Google"));
    expect(shared).toMatchObject([{ owner: "Chrome, Brave" }]);
    expect(JSON.parse(shared[0].text)).toMatchObject({
      name: "com.jevtab.host",
      type: "stdio",
      path: `${home}/.jevtab/bin/jevtab-host`,
      allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
    });
  });

  test("the launcher outlives a Homebrew upgrade", () => {
    expect(plan(mac, {})[1].text).toContain("for node in '/opt/homebrew/Cellar/node/'*'/bin/node' node /opt/homebrew/");
  });

  test("each agent gets its entry, the skill and, if asked, the instruction", () => {
    const agents = ["claude", "codex", "gemini", "vscode", "cursor", "aside:0"];
    expect(pathsOf(mac, { agents, default_tool: true }).map((path) => path.slice(home.length + 1))).toEqual([
      ".claude.json",
      ".claude/skills/jevtab/SKILL.md",
      ".claude/CLAUDE.md",
      ".codex/config.toml",
      ".agents/skills/jevtab/SKILL.md",
      ".codex/AGENTS.md",
      ".gemini/settings.json",
      ".gemini/GEMINI.md",
      "Library/Application Support/Code/User/mcp.json",
      "Library/Application Support/Code/User/prompts/jevtab.instructions.md",
      ".cursor/mcp.json",
      ".aside/u/0/settings.json",
      ".aside/u/0/skills/user/jevtab/SKILL.md",
      ".aside/u/0/AGENTS.md",
    ]);
  });
});

describe("Windows", () => {
  const home = "C:\\Users\\김 100%";
  const env = { APPDATA: `${home}\\AppData\\Roaming`, LOCALAPPDATA: `${home}\\AppData\\Local` };
  const windows = { system: "windows", home, state: `${home}\\.jevtab`, node: `${home}\\fnm\\node.exe`, env };
  const manifest = `${home}\\.jevtab\\bin\\com.jevtab.host.json`;
  const keyOf = (maker) => `HKCU\\Software\\${maker}\\NativeMessagingHosts\\com.jevtab.host`;

  test.each([
    ...["chrome", "brave", "vivaldi", "opera", "arc", "comet", "tabbit"].map((id) => [id, ["Google\\Chrome"]]),
    ["chromium", ["Chromium"]],
    ["edge", ["Microsoft\\Edge"]],
    ["aside", ["Aside", "Chromium", "Google\\Chrome"]],
  ])("%s gets a registry key that names the manifest", (id, makers) => {
    const [file, ...keys] = plan(windows, { browsers: [id] }).slice(3);
    expect([file.path, JSON.parse(file.text).path]).toEqual([manifest, `${home}\\.jevtab\\bin\\jevtab-host.cmd`]);
    expect(keys).toMatchObject(makers.map((maker) => ({ path: keyOf(maker), text: manifest })));
  });

  test("any other fork is named by its key", () => {
    const { hosts } = otherBrowser(windows, "HKCU\\Software\\Fork\\NativeMessagingHosts\\");
    expect(hosts).toEqual(["HKCU\\Software\\Fork\\NativeMessagingHosts"]);
  });

  test("the launcher is silent, quoted, CRLF, and safe for % and Korean", () => {
    const { text } = plan(windows, {})[1];
    const lines = text.split("\r\n");
    expect(lines.join("")).not.toContain("\n");
    expect(lines[0]).toBe("@echo off");
    expect(text.indexOf("65001 <nul >nul")).toBeLessThan(text.indexOf("김"));
    expect(lines).toContain('set "NODE=C:\\Users\\김 100%%\\fnm\\node.exe"');
    expect(lines.at(-2)).toMatch(/^"%NODE%" .*-- "C:\\Users\\김 100%%\\.jevtab\\app\\host.js" %\*$/);
  });

  test("an agent starts the launcher through cmd.exe", () => {
    expect(plan(windows, { agents: ["vscode"] })[3]).toMatchObject({
      path: `${env.APPDATA}\\Code\\User\\mcp.json`,
      at: ["servers", "jevtab"],
      server: { command: "cmd.exe", args: ["/d", "/c", "call", `${home}\\.jevtab\\bin\\jevtab.cmd`, "mcp"] },
    });
  });

  test("launch registers a host that outlives its temporary profile", () => {
    expect(launchItems(windows, "C:\\Temp\\p", "C:\\jevtab\\host.js").map(({ path }) => path)).toEqual([
      `${home}\\.jevtab\\launch\\jevtab-host.cmd`,
      `${home}\\.jevtab\\launch\\com.jevtab.host.json`,
      ...["Chromium", "Google\\Chrome", "Microsoft\\Edge"].map(keyOf),
    ]);
  });

  test("a key's value is read from an export, and not that of a key below it", () => {
    const head = "\ufeffWindows Registry Editor Version 5.00\r\n\r\n[HKEY_CURRENT_USER\\Software\\A]\r\n";
    expect(defaultValueIn(`${head}@="C:\\\\Users\\\\김\\\\a.json"\r\n\r\n`)).toBe("C:\\Users\\김\\a.json");
    expect(defaultValueIn(`${head}\r\n[HKEY_CURRENT_USER\\Software\\A\\B]\r\n@="b"\r\n`)).toBeUndefined();
  });
});

test("on Linux, the variables that move a program's folder are followed", () => {
  const env = { XDG_CONFIG_HOME: "/x", CODEX_HOME: "/codex", CLAUDE_CONFIG_DIR: "/claude" };
  const linux = { system: "linux", home: "/h", state: "/h/.jevtab", node: "/usr/bin/node", env };
  expect(pathsOf(linux, { browsers: ["brave", "arc"], agents: ["claude", "codex"] })).toEqual([
    `/x/BraveSoftware/Brave-Browser/${MANIFEST}`,
    "/claude/.claude.json",
    "/claude/skills/jevtab/SKILL.md",
    "/codex/config.toml",
    "/h/.agents/skills/jevtab/SKILL.md",
  ]);
});
