import { once } from "node:events";
import { chmodSync, statSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readAddresses } from "../../../native-host/src/link/address.ts";
import { frame, frameReader } from "../../../native-host/src/link/framing.ts";
import { MAX_MESSAGE_SIZE } from "../../../packages/core/src/protocol/rpc/limits.ts";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { launchBrowser, startBrowser, until } from "../../support/browser.ts";
import { failureOf } from "../../support/clients.ts";
import { scratch } from "../../support/isolate.ts";
import { serveSite } from "../../support/site.ts";

let browser;
let address;
beforeAll(async () => {
  browser = await startBrowser();
  [address] = readAddresses();
});
afterAll(() => browser.close());

/** Writes bytes to the host's socket, and gives its first reply. */
async function exchange(...chunks) {
  const socket = connect(address.socket);
  const replies = [];
  socket.on("data", frameReader({ receiveText: (text) => replies.push(JSON.parse(text)) }));
  await once(socket, "connect");
  for (const chunk of chunks) socket.write(chunk);
  return until(() => replies[0]).finally(() => socket.destroy());
}

function header(size) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(size);
  return bytes;
}

function request(method, changes = {}) {
  const params = { secret: address.secret, version: VERSION, via: "library", task: "default", input: {}, ...changes };
  return frame({ jsonrpc: "2.0", id: 1, method, params });
}

test.each([
  ["text that is not JSON", () => [header(5), "hello"], "bad_message"],
  ["an empty message", () => [header(0)], "bad_message"],
  ["JSON that is not JSON-RPC", () => [frame({ method: "status" })], "bad_message"],
  ["a length over the limit", () => [header(MAX_MESSAGE_SIZE + 1)], "too_large"],
  ["an unknown method", () => [request("constructor")], "bad_message"],
  ["a method that runs only in the caller", () => [request("codeAsk")], "bad_message"],
  ["a wrong secret", () => [request("status", { secret: "guess" })], "bad_message"],
  ["an unknown field", () => [request("observe", { input: { colour: 1 } })], "bad_input"],
  ["a caller of another version", () => [request("status", { version: "0.0.1" })], "version_mismatch"],
])("%s is refused, and the host keeps serving", async (_, chunks, code) => {
  const { error } = await exchange(...chunks());
  expect(error.data.error).toMatchObject({ code, fix: expect.any(String) });
  expect((await exchange(request("status"))).result.enabled).toBe(true);
});

test("random requests never end the host", async () => {
  const method = fc.constantFrom("status", "observe", "act", "tabs", "run", "read", "choose", "__proto__");
  await fc.assert(
    fc.asyncProperty(method, fc.jsonValue(), async (name, input) => {
      const reply = await exchange(request(name, { input }));
      expect(reply.error?.data.error.code).not.toBe("internal");
    }),
    { seed: 11, numRuns: 80 },
  );
  expect(browser.hostPid()).toBe(address.pid);
});

test("a call over the limit is refused in the client, which goes on working", async () => {
  const { error } = await failureOf(browser.jev.observe({ query: "x".repeat(MAX_MESSAGE_SIZE) }));
  expect(error.code).toBe("too_large");
  expect((await browser.jev.status()).enabled).toBe(true);
});

test("a table far over native messaging's 1 MiB arrives whole, and the port stays open", async () => {
  const site = await serveSite();
  const links = Array.from({ length: 9000 }, (_, row) => `<p><a href="/${row}">항목 😀 ${row}</a>`);
  await browser.jev.open({ url: site.page(links.join("")) });
  const table = await browser.jev.observe({ scope: "page", max_items: 9000 });
  expect(JSON.stringify(table).length).toBeGreaterThan(1.5 * 2 ** 20);
  expect(table.elements.map(({ label }) => label)).toEqual(links.map((_, row) => `항목 😀 ${row}`));
  expect(browser.hostPid()).toBe(address.pid);
  site.close();
});

test("the socket's folder is private, and a client will not use one that is not", async () => {
  const folder = dirname(address.socket);
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  chmodSync(folder, 0o755);
  const { code, json } = await browser.cli(["status"]).finally(() => chmodSync(folder, 0o700));
  expect([code, json.error.code]).toEqual([4, "unsafe_folder"]);
});

test("a state folder too long for a socket's path works", async () => {
  const env = { JEVTAB_HOME: join(scratch(), "긴 이름 100%".repeat(10)) };
  const other = await launchBrowser(undefined, env);
  const { json } = await other.cli(["status"], { env }).finally(other.close);
  expect(json.enabled).toBe(true);
});
