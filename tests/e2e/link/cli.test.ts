import { expect, test } from "vitest";
import { cli, mcp } from "../../support/clients.ts";

test("no arguments give the help and exit code 2", async () => {
  const { code, stderr } = await cli([]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/Usage: jevtab.*launch.*observe/s);
});

test.each([
  [["frobnicate"], 2, "bad_usage", "unknown command"],
  [["observe", "--colour"], 2, "bad_usage", "--colour"],
  [["observe", "--max-items", "many"], 2, "bad_usage", "must be a number"],
  [["observe", "--scope", "all"], 2, "bad_input", "scope"],
  [["open"], 2, "bad_usage", "url"],
  [["run", "--goal", "Go", "--value", "name"], 2, "bad_usage", "NAME=TEXT"],
  [["launch", "--window-size", "big"], 2, "bad_usage", "1280x800"],
  [["launch", "file:///etc/hosts"], 2, "bad_url", "http(s)"],
  [["observe"], 4, "no_browser", "No browser"],
])("%j prints one failure, with exit code %i", async (args, exitCode, code, cause) => {
  const result = await cli(args);
  expect(result.code).toBe(exitCode);
  expect(result.json).toMatchObject({
    status: "error",
    error: { code, message: expect.stringContaining(cause), fix: expect.any(String) },
  });
});

test("--compact puts the document on one line", async () => {
  expect((await cli(["status", "--compact"])).stdout).toMatch(/^\{.*\}\n$/);
});

test("launch names a browser that is missing", async () => {
  const { code, json } = await cli(["launch"], { env: { JEVTAB_BROWSER: "/no/such/browser" } });
  expect([code, json.error.code]).toEqual([4, "launch_failed"]);
  expect(json.error.message).toContain("/no/such/browser");
});

test("the MCP server lists its tools within 11,000 bytes, and answers without a browser", async () => {
  const agent = await mcp();
  const listing = await agent.client.listTools();
  expect(listing.tools.map(({ name }) => name.replace("jev_", "")).sort()).toEqual(
    "act ask_page browser_run choose decide extension_status observe read screenshot step system_one tabs validate".split(
      " ",
    ),
  );
  expect(Buffer.byteLength(JSON.stringify(listing))).toBeLessThanOrEqual(11_000);
  for (const { annotations } of listing.tools) expect(Object.keys(annotations)).toHaveLength(4);
  expect(await agent.call("jev_observe")).toMatchObject({ isError: true, json: { error: { code: "no_browser" } } });
  expect((await agent.call("jev_tabs", { op: "juggle" })).json.error.message).toContain("open, list");
  await agent.close();
});
