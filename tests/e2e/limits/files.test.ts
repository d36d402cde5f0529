import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { cli, mcp } from "../../support/clients.ts";
import { newHome } from "../../support/home.ts";
import { scratch } from "../../support/isolate.ts";
import { startKeyring } from "../../support/keyring.ts";
import { repositoryOf } from "../../support/repository.ts";
import { startStandIn } from "../../support/stand-in.ts";
import { CAPPED, expectRefusal, list, MIB, sparseFile, words } from "./harness.ts";

// The limits on files, stdin and Jev's replies. None needs a browser.

const [jev, keyring] = await Promise.all([startStandIn(), startKeyring()]);
afterAll(() => [jev.close(), keyring.close()]);
beforeEach(() => jev.reset());

const HUGE = 64 * 1024 * MIB;
const TABLE = { elements: [{ ref: "e1", role: "link", label: "Tea" }] };
const capped = async (args, options = {}) =>
  (await cli(args, { ...options, env: { ...CAPPED, ...jev.env, ...options.env } })).json;

function fileOf(text) {
  const path = join(scratch(), "given.json");
  writeFileSync(path, text);
  return path;
}

test("a file or stdin is read at 16 MiB, and refused just above and at 64 GiB", async () => {
  const decide = (path, input) => capped(["decide", "--goal", "Tea", "--observation", path], { input });
  const padded = (bytes) => JSON.stringify(TABLE).padEnd(bytes);
  expectRefusal(await decide("-", padded(16 * MIB + 1)), 16 * MIB);
  expectRefusal(await decide(sparseFile(HUGE)), 16 * MIB);
  expect((await decide(fileOf(padded(16 * MIB)))).status).toBe("ok");
});

test("a suite is run at 5,000 cases, and refused at 200,000", async () => {
  const evaluate = (count) => {
    const cases = list(count, () => ({ goal: "Open Tea", observation: "shop", targets: ["e1"] }));
    const suite = fileOf(JSON.stringify({ version: 1, observations: { shop: TABLE }, cases }));
    return capped(["eval", "--suite", suite, "--provider", "local"]);
  };
  expectRefusal(await evaluate(200_000), 5000);
  expect((await evaluate(5000)).status).toBe("ok");
});

test("a case has 100 targets, and is refused with 101 or 50,000", async () => {
  const elements = list(100, (place) => ({ ref: `e${place}`, role: "link", label: `Tea ${place}` }));
  const evaluate = (count) => {
    const cases = [{ goal: "Open Tea", observation: { elements }, targets: list(count, (place) => `e${place % 100}`) }];
    return capped(["eval", "--suite", fileOf(JSON.stringify({ version: 1, cases })), "--provider", "local"]);
  };
  for (const count of [101, 50_000]) expectRefusal(await evaluate(count), 100);
  expect((await evaluate(100)).status).toBe("ok");
});

test("a reply from Jev is read at 4 MiB, and given up above", async () => {
  const answers = { q: { type: "noul", noul: 0.9 } };
  const askWith = (bytes) => {
    jev.fail({ status: 200, text: JSON.stringify({ model: "jev-1.14.0", answers, usage: {} }).padEnd(bytes) });
    return capped(["system-one", "--state", "Tea", "--questions", '{"q": {"type": "noul", "instructions": "Tea?"}}']);
  };
  expect((await askWith(100 * MIB)).error.message).toContain(`${4 * MIB} bytes`);
  expect((await askWith(4 * MIB)).status).toBe("ok");
});

test("setup takes a key of 1,000 characters from a file of 1 MiB, and refuses more with nothing changed", async () => {
  const long = await startStandIn({ key: "k".repeat(1000) });
  onTestFinished(() => long.close());
  const home = newHome({}, { env: { ...CAPPED, ...keyring.env, TYPESAFE_BASE_URL: long.url } });
  const setup = async (flags, input) => (await home.setup(flags, { input })).json;
  expectRefusal(await setup(["--key-stdin"], `${long.key}k`), 1000);
  expectRefusal(await setup(["--key-stdin"], "k".repeat(50 * MIB)), 64 * 1024);
  // Node reads the whole of a file that follows this flag before Jevtab starts, so it cannot be a huge one.
  expectRefusal(await setup(["--env-file", sparseFile(20 * MIB)]), MIB);
  expect(home.snapshot()).toEqual({});
  const file = fileOf(`TYPESAFE_API_KEY=${long.key}\n`.padEnd(MIB, "# a comment\n"));
  expect((await setup(["--env-file", file])).key.status).toBe("stored");
  expect((await setup(["--key-stdin"], long.key.padEnd(64 * 1024))).key.status).toBe("stored");
});

test("a secret has 4 to 500 characters, and the 201st is refused", async () => {
  const secrets = list(199, (place) => ({ name: `s${place}`, origin: "https://shop.example" }));
  const { env } = newHome({ ".jevtab/secrets.json": JSON.stringify({ version: 1, secrets }) }, { env: keyring.env });
  const store = (name, length) =>
    capped(["secret", "set", name, "--origin", "https://shop.example"], { env, input: "s".repeat(length) });
  for (const length of [3, 501]) expectRefusal(await store("last", length), "4 to 500");
  expectRefusal(await store("last", 50 * MIB), /limit|4 to 500/);
  expect((await store("last", 500)).status).toBe("ok");
  expectRefusal(await store("more", 4), 200);
});

test("the code tools take files up to their limits, and name what they leave out", async () => {
  const files = (folder, count, text) => list(count, (place) => [`${folder}/${place}.txt`, text(place)]);
  const source = (bytes) => list(bytes / 20, (place) => `const a${place} = 1;`.padEnd(19)).join("\n");
  const { root } = repositoryOf({
    ...Object.fromEntries([...files("twenty", 20, String), ...files("most", 255, String)]),
    ...Object.fromEntries(files("binary", 400, () => "\0")),
    "shown.txt": words(80_000),
    "unshown.txt": words(80_001),
    "read.js": source(2_000_000),
  });
  sparseFile(HUGE, join(root, "unread.js"));
  const agent = await mcp(["--tools", "code"], { cwd: root, env: { ...CAPPED, ...jev.env } });
  onTestFinished(() => agent.close());
  const asks = [{ intent: "verify", claims: { c: "It is tea." } }];
  const ask = async (tool, ...paths) => (await agent.call(tool, { paths, asks })).json;
  const locate = async (path) => (await agent.call("jev_locate_in_file", { path, goal: "Find a77" })).json;

  expectRefusal(await ask("jev_ask", "twenty", "shown.txt"), 20);
  expectRefusal(await ask("jev_ask_files", "most", "shown.txt"), 255);
  expectRefusal(await locate("unread.js"), /\b(2000000|2000 KB|2 MB)\b/);
  expect(jev.requests).toEqual([]);
  expect((await ask("jev_ask", "twenty")).status).toBe("ok");
  expect((await ask("jev_ask_files", "most")).files).toHaveLength(255);
  expect((await locate("read.js")).status).toBe("ok");
  const sized = await ask("jev_ask_files", "shown.txt", "unshown.txt", "unread.js");
  expect([sized.files.length, sized.skipped.map(({ path }) => path).sort()]).toEqual([1, ["unread.js", "unshown.txt"]]);
  const { skipped } = (await agent.call("jev_find_files", { goal: "Find the file about tea", scope: "binary" })).json;
  expect([skipped.length, skipped.at(-1).reason]).toEqual([301, "and 100 more"]);
});

test("300 unjudged things are named, and the rest are counted", async () => {
  const unjudgedOf = async (sections) => {
    const manual = list(40 + sections, (place) => `# Part ${place}\n\nCall \`brewTea\` for cup ${place}.\n`).join("\n");
    const { root } = repositoryOf({ "manual.md": manual, "tea.js": "export function brewTea() { return 1; }\n" });
    writeFileSync(join(root, "tea.js"), "export function brewTea() { return 2; }\n");
    return (await capped(["code", "check-diff", "docs", "--max-calls", "40"], { cwd: root })).unjudged;
  };
  const [whole, cut] = [await unjudgedOf(300), await unjudgedOf(3000)];
  expect([whole.length, cut.length, cut.at(-1)]).toEqual([300, 301, "and 2700 more"]);
});
