import { existsSync, rmSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { CHROMIUM_HAS_RUN, everydayBrowser, newHome } from "../../support/home.ts";
import { pick, startStandIn } from "../../support/stand-in.ts";
import { switchOff, switchOn } from "../../support/views.ts";

let jev;
beforeAll(async () => {
  jev = await startStandIn();
});
afterAll(() => jev.close());
beforeEach(() => jev.reset());

const causes = (checks) => Object.values(checks).flatMap(({ status, code }) => (status === "failed" ? [code] : []));

async function open(home, options = {}) {
  const browser = await everydayBrowser(home, options);
  onTestFinished(() => browser.close());
  return browser;
}

describe("before setup, in jev-decide's form", () => {
  test("it passes with a key alone, asks one question, and never prints the key", async () => {
    const home = newHome({}, { env: jev.env });
    const { code, json, stdout } = await home.cli(["doctor"]);
    expect(code).toBe(0);
    expect(json).toMatchObject({ status: "ok", command: "doctor", summary: { passed: 4, failed: 0, skipped: 9 } });
    expect(json.checks.slice(0, 5)).toMatchObject([
      { name: "runtime", status: "passed" },
      { name: "install", status: "passed" },
      { name: "credentials", detail: `source: environment, length: 31, endpoint: ${jev.url}/v1/systemone` },
      { name: "model", detail: expect.stringContaining("PONG") },
      { name: "setup", status: "skipped", code: "not_installed", fix: "Run `jevtab setup`." },
    ]);
    expect(jev.requests).toHaveLength(1);
    expect(stdout).not.toContain(jev.key);
  });

  test("it takes the key from ./.env", async () => {
    const home = newHome({ ".env": `TYPESAFE_API_KEY=${jev.key}` }, { env: { TYPESAFE_BASE_URL: jev.url } });
    expect((await home.doctor([], { cwd: home.root })).credentials.detail).toContain("source: .env");
  });

  test.each([
    ["no_key", { TYPESAFE_API_KEY: "" }],
    ["wrong_key", { TYPESAFE_API_KEY: "apikey_wrong" }],
    ["model_unavailable", { TYPESAFE_BASE_URL: "http://127.0.0.1:1" }],
    ["model_invalid_response", {}],
  ])("%s is told apart, with exit code 3 and a fix", async (cause, env) => {
    jev.script = pick("Another word");
    const { code, json } = await newHome().cli(["doctor"], { env: { ...jev.env, ...env } });
    expect([code, json.status]).toEqual([3, "error"]);
    const failures = json.checks.filter(({ status }) => status === "failed");
    expect(failures).toMatchObject([{ code: cause, fix: expect.any(String) }]);
  });
});

describe("after setup", () => {
  test("each damaged link is named, and setup repairs them all", async () => {
    const home = newHome({ ...CHROMIUM_HAS_RUN, ".cursor/mcp.json": "{}" }, { env: jev.env });
    await home.setup();
    expect(causes(await home.doctor())).toEqual(["browser_not_running"]);
    rmSync(home.path(".jevtab/app/host.js"));
    rmSync(home.path(".config/chromium/NativeMessagingHosts"), { recursive: true });
    home.write(".cursor/mcp.json", "{}");
    const checks = await home.doctor();
    expect(causes(checks)).toEqual(["launcher_broken", "no_manifest", "browser_not_running", "agent_entry"]);
    expect(checks.launcher.detail).toContain("host.js");
    await home.setup();
    expect(causes(await home.doctor())).toEqual(["browser_not_running"]);

    home.write(".jevtab/install.json", '{"version": 2}');
    expect(causes(await home.doctor())).toEqual(["storage_failed"]);
  });

  test.each(["snap/chromium/common/chromium", ".var/app/com.google.Chrome/config/google-chrome"])(
    "a browser in %s is named as confined",
    async (folder) => {
      const home = newHome({ [`${folder}/Local State`]: "{}" }, { env: jev.env });
      await home.setup();
      expect(causes(await home.doctor())).toEqual(["confined_browser"]);
    },
  );

  test("an unloaded extension is told from a closed browser, and an old one is told to reload", async () => {
    const home = newHome(CHROMIUM_HAS_RUN, { env: jev.env });
    await home.setup();
    const bare = await open(home, { extension: false });
    const checks = await home.doctor();
    expect(causes(checks)).toEqual(["extension_not_loaded"]);
    expect(checks.extension.fix).toContain(home.path(".jevtab/app/extension"));
    await bare.close();

    const worker = ".jevtab/app/extension/worker.js";
    home.write(worker, home.read(worker).replaceAll(`"${VERSION}"`, '"0.0.1"'));
    await open(home);
    await expect.poll(async () => causes(await home.doctor())).toEqual(["version_mismatch"]);
    expect((await home.doctor()).extension.detail).toContain("The extension is 0.0.1");
    expect((await home.setup()).json.messages.join()).toContain("Press Reload");
  });

  test("it follows the switch and the profiles, as do the instructions of Aside", async () => {
    const mine = "\ufeff# Mine\r\nAnswer in Korean.";
    const aside = { ".aside/u/0/settings.json": "{}", ".aside/u/0/AGENTS.md": mine, ".aside/u/1/settings.json": "{}" };
    const home = newHome({ ...CHROMIUM_HAS_RUN, ...aside, "second/Local State": "{}" }, { env: jev.env });
    await home.setup(["--browser-dir", home.path("second")]);
    const browser = await open(home);
    const { connected, messages } = (await home.setup(["--wait", "30"])).json;
    expect([connected, messages.join()]).toEqual([true, expect.not.stringContaining("Press Reload")]);
    home.write(".jevtab/app/of-another-build.js", "");
    expect((await home.setup()).json.messages.join()).toContain("Press Reload");
    expect(causes(await home.doctor())).toEqual(["off"]);

    await switchOn(browser);
    expect(await home.cli(["doctor"])).toMatchObject({ code: 0, json: { summary: { failed: 0 } } });
    await expect.poll(() => home.read(".aside/u/1/AGENTS.md")).toContain("Jevtab is ON");
    expect(home.read(".aside/u/0/AGENTS.md")).toMatch(/^\ufeff# Mine\r\nAnswer in Korean\.\r\n.*Jevtab is ON\r\n/s);

    const second = await open(home, { folder: home.path("second") });
    await expect.poll(async () => causes(await home.doctor())).toEqual(["ambiguous_profile"]);
    const on = (await home.cli(["status"])).json.profile_id;
    expect(causes(await home.doctor(["--profile-id", on]))).toEqual([]);
    expect(home.read(".aside/u/0/AGENTS.md")).toContain("Jevtab is ON");
    await second.close();

    await switchOff(browser);
    await expect.poll(() => home.read(".aside/u/0/AGENTS.md")).toBe(mine);
    await expect.poll(() => existsSync(home.path(".aside/u/1/AGENTS.md"))).toBe(false);

    // Aside has written its settings from memory.
    for (const account of [0, 1]) home.write(`.aside/u/${account}/settings.json`, "{}");
    await switchOn(browser);
    const { state, links } = (await home.cli(["status"])).json.activation;
    expect([state, links.find(({ name }) => name === "agent").status]).toEqual(["ready", "failed"]);
    expect((await home.doctor()).agents.fix).toContain("Quit Aside");
    await expect.poll(() => home.read(".aside/u/0/AGENTS.md")).toContain("Jevtab is ON");
    await home.uninstall();
    expect(home.read(".aside/u/0/AGENTS.md")).toBe(mine);
    expect((await home.cli(["status"])).json.error.code).toBe("no_browser");
  });
});
