import fc from "fast-check";
import { expect, test } from "vitest";
import { frame, frameReader } from "../../../native-host/src/link/framing.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { MAX_MESSAGE_SIZE } from "../../../packages/core/src/protocol/rpc/limits.ts";
import { NativePeer } from "../../../packages/core/src/protocol/rpc/parts.ts";

function reader() {
  const seen = [];
  const feed = frameReader({ receiveText: (text) => seen.push(text), reject: (error) => seen.push(error.code) });
  return { seen, feed };
}

/** Two ends of a native link, and the size in bytes of each message that passed. */
function linked(serve) {
  const sizes = [];
  const post = (to) => (message) => {
    sizes.push(Buffer.byteLength(JSON.stringify(message)));
    queueMicrotask(() => to().receive(message));
  };
  const near = new NativePeer(
    post(() => far),
    serve,
  );
  const far = new NativePeer(
    post(() => near),
    serve,
  );
  return { near, far, sizes };
}

test("messages come out whole however the stream is cut", () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue({ stringUnit: "binary" })), fc.integer({ min: 1, max: 40 }), (values, size) => {
      const messages = values.map((value) => ({ value }));
      const bytes = Buffer.concat(messages.map(frame));
      const { seen, feed } = reader();
      for (let start = 0; start < bytes.length; start += size) feed(bytes.subarray(start, start + size));
      expect(seen).toEqual(messages.map((message) => JSON.stringify(message)));
    }),
    { seed: 1 },
  );
});

test("random bytes and messages are refused as bad or too large, and nothing throws", () => {
  fc.assert(
    fc.property(
      fc.array(
        fc.oneof(
          fc.uint8Array(),
          fc.jsonValue().map((value) => frame({ part: value, last: true })),
        ),
      ),
      (chunks) => {
        const codes = [];
        const feed = frameReader(
          new NativePeer(
            ({ error }) => codes.push(error.data.error.code),
            () => {},
          ),
        );
        for (const chunk of chunks) feed(Buffer.from(chunk));
        expect(codes.filter((code) => code !== "bad_message" && code !== "too_large")).toEqual([]);
      },
    ),
    { seed: 2 },
  );
});

test("a message at the limit passes, and one over it is skipped without losing the next", () => {
  const { seen, feed } = reader();
  feed(frame(["x".repeat(MAX_MESSAGE_SIZE - 4)]));
  expect(seen.pop()).toHaveLength(MAX_MESSAGE_SIZE);
  const megabyte = Buffer.alloc(2 ** 20);
  feed(Buffer.from([0, 0, 0, 0x40]));
  expect(seen).toEqual(["too_large"]);
  for (let sent = 0; sent < 1024; sent++) feed(megabyte);
  feed(frame([1]));
  expect(seen).toEqual(["too_large", "[1]"]);
});

test.each(['"', "한", "😀", "a😀", "\u0001"])(
  "a long run of %j crosses native messaging in parts under 1 MiB",
  async (unit) => {
    const { near, sizes } = linked((_, params) => params);
    const text = unit.repeat(700_000);
    expect((await near.request("echo", [text]))[0] === text).toBe(true);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(2 ** 20);
  },
);

test("a reply over the limit becomes an error, and the link lives", async () => {
  const { near } = linked((_, [length]) => "x".repeat(length));
  await expect(near.request("make", [MAX_MESSAGE_SIZE])).rejects.toMatchObject({ code: "too_large" });
  expect(await near.request("make", [2])).toBe("xx");
});

test("an error crosses whole, progress arrives, and cancelling reaches the handler", async () => {
  let served;
  const { near } = linked((method, _, incoming) => {
    if (method === "fail")
      throw new JevtabError("off", "No.", { fix: "Ask.", details: { execution_state: "not_started" } });
    served = incoming.signal;
    incoming.progress({ message: "begun" });
    return new Promise(() => {});
  });
  expect((await near.request("fail", {}).catch((error) => error)).toJSON()).toEqual({
    status: "error",
    error: { type: "permission", code: "off", message: "No.", fix: "Ask." },
    execution_state: "not_started",
  });
  const call = new AbortController();
  await expect(
    near.request("hang", {}, { signal: call.signal, onProgress: ({ message }) => call.abort(message) }),
  ).rejects.toBe("begun");
  await expect.poll(() => served.reason?.code).toBe("cancelled");
});

test("closing a link fails the calls in flight and those that follow", async () => {
  const { near } = linked(() => new Promise(() => {}));
  const waiting = near.request("hang", {});
  near.close(new JevtabError("link_lost", "Gone."));
  await expect(waiting).rejects.toMatchObject({ code: "link_lost" });
  await expect(near.request("hang", {})).rejects.toMatchObject({ code: "link_lost" });
});
