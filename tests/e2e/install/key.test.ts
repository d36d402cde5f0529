import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { CLI } from "../../support/clients.ts";
import { newHome } from "../../support/home.ts";
import { startKeyring } from "../../support/keyring.ts";
import { startStandIn } from "../../support/stand-in.ts";

let keyring;
let jev;
let home;
beforeAll(async () => {
  [keyring, jev] = await Promise.all([startKeyring(), startStandIn()]);
});
afterAll(() => [keyring.close(), jev.close()]);
beforeEach(async () => {
  jev.reset();
  home = newHome({}, { env: { ...keyring.env, TYPESAFE_BASE_URL: jev.url } });
  await home.uninstall(["--remove-key"]);
});

const keySource = async () => (await home.doctor()).credentials.detail;

test("a piped key is checked and stored, outlives an uninstall, and goes when told to", async () => {
  const { code, json, stdout } = await home.setup([], { input: `${jev.key}\r\n` });
  expect([code, json.key]).toEqual([0, { status: "stored" }]);
  expect(jev.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${jev.key}`]);
  expect(stdout + home.read(".jevtab/install.json")).not.toContain(jev.key);
  expect((await home.setup()).json.key.status).toBe("kept");

  await home.uninstall();
  expect(home.snapshot()).toEqual({});
  expect(await keySource()).toContain("source: keychain");
  await home.uninstall(["--remove-key", "--remove-data"]);
  expect(home.snapshot()).toEqual({});
  expect(await keySource()).toContain("no key");
});

test("--env-file gives the key and its endpoint, as Notepad saves them", async () => {
  home.write("jev.env", `\ufeffTYPESAFE_API_KEY="${jev.key}"\r\nTYPESAFE_BASE_URL=${jev.url}\r\n`);
  const options = { env: { TYPESAFE_BASE_URL: "http://127.0.0.1:1" } };
  expect((await home.setup(["--env-file", home.path("jev.env")], options)).json.key.status).toBe("stored");
  expect((await home.doctor()).model.status).toBe("passed");
});

test("a key that Jev refuses does not replace the stored one", async () => {
  await home.setup(["--key-stdin"], { input: jev.key });
  const { code, json } = await home.setup(["--key-stdin"], { input: "apikey_wrong" });
  expect([code, json.status, json.key.error.code]).toEqual([3, "incomplete", "wrong_key"]);
  expect((await home.doctor()).model.status).toBe("passed");
});

test("a key that cannot be checked is stored, and said to be unchecked", async () => {
  jev.fail("overloaded", 3);
  expect(await home.setup([], { input: jev.key })).toMatchObject({ code: 0, json: { key: { status: "unchecked" } } });
  expect(await keySource()).toContain("source: keychain");
});

test("without a keychain the rest is installed, and the key is written nowhere", async () => {
  const env = { DBUS_SESSION_BUS_ADDRESS: "disabled:", XDG_RUNTIME_DIR: "" };
  const { code, json } = await home.setup([], { input: jev.key, env });
  expect([code, json.key.error.code]).toEqual([3, "no_keychain"]);
  expect(await home.doctor([], { env })).toMatchObject({
    launcher: { status: "passed" },
    credentials: { code: "no_key" },
    keychain: { status: "failed", code: "no_keychain" },
  });
});

test("piped text that is no key is sent nowhere", async () => {
  expect((await home.setup([], { input: "y\n".repeat(100_000) })).json.key.status).toBe("absent");
  expect(jev.requests).toEqual([]);
});

test("on a terminal it asks, shows its plan, masks the key, and asks again for a wrong one", async () => {
  home.write(".config/chromium/Local State", "{}");
  home.write(".cursor/mcp.json", "{}");
  const command = `stty cols 200; exec '${process.execPath}' '${CLI}' setup`;
  const terminal = spawn("script", ["-qec", command, "/dev/null"], { env: { ...process.env, ...home.env } });
  const exited = once(terminal, "close");
  onTestFinished(() => terminal.kill());
  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
  });
  for (const [shown, keys] of [
    [/Which browsers/, "\r"],
    [/Which agents/, " \r"],
    [/com\.jevtab\.host\.json.*Make these changes/s, "\r"],
    [/Paste your Jev key/, "apikey_wrong\r"],
    [/does not accept.*Paste your Jev key/s, `${jev.key}\r`],
    [/The key works.*Load unpacked.*Waiting for the extension/s, "\x03"],
  ]) {
    await expect.poll(() => screen).toMatch(shown);
    terminal.stdin.write(keys);
  }
  expect((await exited)[0]).toBe(0);
  expect(screen).toContain("has not connected yet");
  expect(screen).not.toContain("apikey_");
  expect(home.read(".cursor/mcp.json")).toBe("{}");
});
