import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../../native-host/src/code/command.ts";
import { cli, mcp } from "../../support/clients.ts";
import { isRunning } from "../../support/faults.ts";
import { scratch } from "../../support/isolate.ts";
import { repositoryOf } from "../../support/repository.ts";
import { codeHarness, VERIFY, verdict } from "./harness.ts";

const h = codeHarness();
const ADD = "export const add = (a, b) => a + b;\n";

test("the code tools are a set of their own", async () => {
  const { agent } = await h.serve({});
  const names = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
  const six = [
    "jev_ask",
    "jev_ask_files",
    "jev_find_files",
    "jev_locate_in_file",
    "jev_check_diff",
    "jev_select_tests",
  ];
  expect(await names(agent)).toEqual(six);
  const usual = await mcp();
  expect((await names(usual)).filter((name) => six.includes(name))).toEqual([]);
  await usual.close();
});

test("jev_ask shows the note, the files and their earlier versions, and a repeat comes from the cache", async () => {
  const repo = await h.serve({ "add.js": "old\n", "gone.js": "was here\n" });
  repo.write({ "add.js": ADD, "new.js": "fresh\n", "gone.js": null });
  h.jev.script = verdict("holds");
  const args = { state: "A note", paths: ["add.js", "./new.js", "gone.js"], base: "HEAD", asks: VERIFY };
  expect(await repo.call("jev_ask", args)).toMatchObject({
    freshness: "fresh",
    skipped: [],
    answers: [{ id: "c1", verdict: "holds" }],
  });
  expect(await repo.call("jev_ask", args)).toMatchObject({ freshness: "cached", answers: [{ verdict: "holds" }] });
  expect(h.states()).toEqual([
    {
      state: "A note",
      files: { "add.js": ADD, "new.js": "fresh\n" },
      files_before: { "add.js": "old\n", "new.js": null, "gone.js": "was here\n" },
    },
  ]);
});

test("keys, ignored files and what lies outside are never sent, by name, link or base", async () => {
  const outside = join(scratch(), "outside.txt");
  writeFileSync(outside, "LEAK outside");
  const body = "LEAKb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQ\n".repeat(3);
  const repo = await h.serve({
    ".env": "LEAK=env",
    "deploy/Server.PEM": "LEAK pem",
    "once-tracked.txt": "LEAK tracked, then ignored",
    "settings.py": `token = "ghp_${"LEAK".repeat(9)}"\nkey = """-----BEGIN RSA PRIVATE KEY-----\n${body}-----END RSA PRIVATE KEY-----"""\n`,
  });
  repo.write({
    ".gitignore": "private/\nonce-tracked.txt\n",
    "private/notes.txt": "LEAK ignored",
    ".env": "LEAK=changed",
  });
  for (const [name, target] of Object.entries({ out: outside, env: ".env", notes: "private/notes.txt" }))
    symlinkSync(target, join(repo.root, name));
  const paths = [
    ".env",
    "deploy/Server.PEM",
    "once-tracked.txt",
    "private/notes.txt",
    "out",
    "env",
    "notes",
    ".git/config",
    "settings.py",
  ];

  const { skipped } = await repo.call("jev_ask", { paths, base: "HEAD", asks: VERIFY });
  expect(skipped.map(({ path }) => path).sort()).toEqual(paths.slice(0, -1).sort());
  await repo.call("jev_ask_files", { paths: ["."], asks: VERIFY });
  await repo.call("jev_find_files", { goal: "Find the leak in these notes" });
  repo.write({ "once-tracked.txt": null, "settings.py": null });
  await repo.call("jev_check_diff", { check: "risk" });
  expect(h.sent()).toContain("settings.py");
  expect(h.sent()).not.toContain("LEAK");
});

test("a command is refused unless the user allowed commands", async () => {
  const repo = await h.serve({});
  expect((await repo.call("jev_ask", { command: "touch ran", asks: VERIFY })).error).toMatchObject({ code: "refused" });
  expect([existsSync(join(repo.root, "ran")), h.jev.requests]).toEqual([false, []]);
});

test("an allowed command has CI=1 and no key, and its long output keeps the failure", async () => {
  const repo = await h.serve({}, ["--allow-commands"]);
  const command =
    'echo "CI=$CI key=$TYPESAFE_API_KEY."; yes same | head -5000; seq 20000; echo "FAILED: total"; seq 20000; echo no >&2; exit 3';
  expect((await repo.call("jev_ask", { command, asks: VERIFY })).output).toEqual({
    exit_code: 3,
    timed_out: false,
    truncated: true,
  });
  const [{ output }] = h.states();
  expect(output).toMatchObject({ exit_code: 3, stderr: "no", truncated: true });
  expect(output.stdout).toMatch(
    /^CI=1 key=\.\nsame\n\[repeated 4999 more times\].*lines left out.*FAILED: total.*\n20000$/s,
  );
  expect(output.stdout.length).toBeLessThan(12_200);
});

test("a command that runs out of time is ended with what it started", async () => {
  const output = await runCommand("sleep 600 & echo $!; wait", scratch(), new AbortController().signal, 1);
  expect(output).toMatchObject({ timed_out: true, exit_code: null });
  await expect.poll(() => isRunning(Number(output.stdout))).toBe(false);
});

test("a command does not start once its call is cancelled", async () => {
  const folder = scratch();
  await expect(runCommand("echo > ran", folder, AbortSignal.abort(new Error("cancelled")))).rejects.toThrow(
    "cancelled",
  );
  expect(existsSync(join(folder, "ran"))).toBe(false);
});

test("jev_ask_files asks of each file alone, lists what it skips, and leaves the rest of max_calls unjudged", async () => {
  const repo = await h.serve({
    "src/[id].js": ADD,
    "src/b.js": Buffer.from("\ufeffsecond\r\n", "utf16le"),
    "src/c.js": "third\n",
    "src/logo.png": Buffer.from([137, 80, 0, 1]),
    "src/huge.js": "x".repeat(80_001),
    "dist/out.js": "built",
    "yarn.lock": "locked",
  });
  h.jev.script = verdict("holds");
  const result = await repo.call("jev_ask_files", {
    paths: ["src/[id].js", "src/*.js", "."],
    asks: VERIFY,
    max_calls: 2,
  });
  expect(h.states()).toEqual(
    expect.arrayContaining([
      { path: "src/[id].js", content: ADD },
      { path: "src/b.js", content: "second\n" },
    ]),
  );
  expect(Object.fromEntries(result.skipped.map(Object.values))).toEqual({
    "src/logo.png": "binary",
    "src/huge.js": "over 80 KB",
    "dist/out.js": "build output",
    "yarn.lock": "lockfile",
  });
  expect(result.unjudged).toEqual(["src/c.js"]);
  expect(result.files[2].answers[0]).not.toHaveProperty("probability");
});

test("bad input is refused, and an empty scope or diff is told, with no request", async () => {
  const many = Object.fromEntries(Array.from({ length: 256 }, (_, number) => [`many/${number}.txt`, "text"]));
  const repo = await h.serve({ "add.js": ADD, "spec.md": "# No requirements\n", ...many });
  for (const [tool, args, code] of [
    ["jev_ask", { paths: ["../outside"], asks: VERIFY }, "bad_input"],
    ["jev_ask", { paths: ["many"], asks: VERIFY }, "too_large"],
    ["jev_ask", { paths: ["add.js"], base: "nowhere", asks: VERIFY }, "not_found"],
    ["jev_ask", { state: "x", asks: [{ intent: "guess" }] }, "bad_input"],
    ["jev_ask_files", { paths: ["many"], asks: VERIFY }, "too_large"],
    ["jev_find_files", { goal: "Anything", scope: "/etc" }, "bad_input"],
    ["jev_locate_in_file", { path: "absent.js", goal: "Anything" }, "file_unreadable"],
    ["jev_check_diff", { check: "risk", base: "--output=written" }, "not_found"],
    ["jev_check_diff", { check: "spec" }, "bad_input"],
    ["jev_check_diff", { check: "spec", spec_path: "absent.md" }, "file_unreadable"],
    ["jev_check_diff", { check: "spec", spec_path: "spec.md" }, "bad_input"],
    ["jev_select_tests", { base: "HEAD; touch written" }, "not_found"],
  ]) {
    expect([tool, args, (await repo.call(tool, args)).error?.code]).toEqual([tool, args, code]);
  }
  expect((await repo.call("jev_check_diff", { check: "risk" })).next).toContain("Nothing has changed");
  expect((await repo.call("jev_select_tests", {})).next).toContain("Nothing has changed");
  expect((await repo.call("jev_find_files", { goal: "Anything", scope: "absent" })).next).toContain("no readable file");
  expect([repo.git("status", "--short"), h.jev.requests]).toEqual(["", []]);
});

test("the CLI serves the same tools, and names a folder that is no repository", async () => {
  h.jev.script = verdict("contradicted");
  const args = ["code", "ask", "--path", "add.js", "--ask", JSON.stringify(VERIFY[0])];
  const asked = await cli(args, { cwd: repositoryOf({ "add.js": ADD }).root, env: h.jev.env });
  expect([asked.code, asked.json.answers[0].verdict]).toEqual([0, "contradicted"]);
  const outside = await cli(args, { env: h.jev.env });
  expect([outside.code, outside.json.error.code]).toEqual([2, "not_a_repository"]);
});

test("with Jev down, each tool says so and invents nothing", async () => {
  const repo = await h.serve({ "add.js": ADD, "long.txt": "a line of text\n".repeat(2000) });
  repo.write({ "add.js": ADD.replace("+", "-") });
  h.jev.fail("no_credit", 100);
  for (const [tool, args] of [
    ["jev_ask", { paths: ["add.js"], asks: VERIFY }],
    ["jev_ask_files", { paths: ["add.js"], asks: VERIFY }],
    ["jev_find_files", { goal: "The code that adds two numbers" }],
    ["jev_locate_in_file", { path: "long.txt", goal: "The end" }],
    ["jev_check_diff", { check: "risk" }],
  ]) {
    const result = await repo.call(tool, args);
    expect(result).toMatchObject({
      status: "provider_error",
      failure: { code: "model_no_credit" },
      next: expect.stringContaining("could not be asked"),
    });
    expect(result.unjudged).not.toEqual([]);
    expect(JSON.stringify(result)).not.toContain("probability");
  }
});
