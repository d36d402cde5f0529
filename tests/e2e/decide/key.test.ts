import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { cli } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { startKeyring } from "../../support/keyring.ts";
import { startStandIn } from "../../support/stand-in.ts";

const [jev, other, keyring] = await Promise.all([startStandIn(), startStandIn(), startKeyring()]);
afterAll(() => [jev, other, keyring].map(({ close }) => close()));
beforeEach(jev.reset);

const run = (args, { env = {}, ...options } = {}) =>
  cli(args, { ...options, env: { ...keyring.env, TYPESAFE_BASE_URL: jev.url, ...env } });
const decide = (options) => run(["decide", "--goal", "Go"], { input: '[{"ref":"e1","role":"link"}]', ...options });

function folderWith(name, content) {
  const folder = scratch();
  mkdirSync(join(folder, name, ".."), { recursive: true });
  writeFileSync(join(folder, name), content);
  return folder;
}

test("the key comes from the environment, ./.env, the keychain, then the config file, and never a shell's rc", async () => {
  const cwd = folderWith(".env", Buffer.from('\ufeff# mine\r\nexport TYPESAFE_API_KEY="from-dotenv"\r\n', "utf16le"));
  const XDG_CONFIG_HOME = folderWith("jev/.env", "\ufeffTYPESAFE_API_KEY=from-xdg\r\n");
  await run(["key", "set"], { input: "from-keychain\r\n" });
  await decide({ cwd, env: { XDG_CONFIG_HOME, TYPESAFE_API_KEY: "from-environment" } });
  await decide({ cwd, env: { XDG_CONFIG_HOME, TYPESAFE_API_KEY: "" } });
  await decide({ env: { XDG_CONFIG_HOME } });
  expect((await run(["key", "remove"])).json.removed).toBe(true);
  await decide({ env: { XDG_CONFIG_HOME } });
  await decide({ env: { HOME: folderWith(".config/jev/.env", "TYPESAFE_API_KEY=from-home") } });
  const { json } = await decide({ env: { HOME: folderWith(".bashrc", "export TYPESAFE_API_KEY=from-rc") } });
  expect(json.error.code).toBe("no_key");
  expect(jev.requests.map(({ headers }) => headers.authorization.replace("Bearer from-", ""))).toEqual([
    "environment",
    "dotenv",
    "keychain",
    "xdg",
    "home",
  ]);
});

test("a stored key goes only to the endpoint saved with it", async () => {
  const stored = await run(["key", "set", "--check", "--endpoint", jev.url], {
    input: jev.key,
    env: { TYPESAFE_BASE_URL: other.url },
  });
  expect(stored.json).toMatchObject({ status: "ok", endpoint: `${jev.url}/v1/systemone` });
  const unset = { TYPESAFE_BASE_URL: "" };
  const status = await run(["key", "status"], { env: unset });
  expect(status.json).toEqual({
    status: "ok",
    source: "keychain",
    length: jev.key.length,
    endpoint: stored.json.endpoint,
    model: "jev-latest",
  });

  const cwd = folderWith(".env", `TYPESAFE_BASE_URL=${other.url}`);
  expect((await decide({ cwd, env: unset })).code).toBe(0);
  const refused = await decide({ env: { TYPESAFE_BASE_URL: other.url } });
  expect([refused.code, refused.json.error.code, other.connections]).toEqual([3, "endpoint_mismatch", 0]);
});

test("an endpoint in ./.env serves that file's key alone", async () => {
  const cwd = folderWith(".env", `TYPESAFE_BASE_URL=${jev.url}/v1/systemone\nTYPESAFE_API_KEY=${jev.key}`);
  expect((await decide({ cwd, env: { TYPESAFE_BASE_URL: "" } })).code).toBe(0);
  const { json } = await run(["key", "status"], { cwd, env: { TYPESAFE_BASE_URL: "", TYPESAFE_API_KEY: "mine" } });
  expect(json.endpoint).toBe("https://api.typesafe.ai/v1/systemone");
});

test("a bad key changes nothing, and is not shown", async () => {
  await run(["key", "set"], { input: jev.key });
  const results = [
    await run(["key", "set"]),
    await run(["key", "set"], { input: "CANARY two" }),
    await run(["key", "set", "CANARY"]),
    await run(["key", "set", "--check"], { input: "CANARY" }),
    await run(["key", "set"], {
      input: "CANARY",
      env: { DBUS_SESSION_BUS_ADDRESS: "disabled:", XDG_RUNTIME_DIR: scratch() },
    }),
  ];
  expect(results.map(({ code }) => code)).toEqual([2, 2, 2, 3, 3]);
  expect(results.at(-1).json.error).toMatchObject({
    code: "no_keychain",
    fix: expect.stringContaining("TYPESAFE_API_KEY"),
  });
  expect(results.map(({ stdout, stderr }) => stdout + stderr).join()).not.toContain("CANARY");
  expect((await decide()).code).toBe(0);
});
