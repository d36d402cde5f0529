import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WebSocket } from "undici";

/** Attaches to the first target of a kind whose address starts so, through the DevTools port of a browser's profile. */
export async function attach(profile, kind, start) {
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
  const socket = new WebSocket(
    targets.find(({ type, url }) => type === kind && url.startsWith(start)).webSocketDebuggerUrl,
  );
  await once(socket, "open");
  const messages = new EventEmitter();
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    messages.emit(String(message.id), message);
  });
  let lastId = 0;
  async function send(method, params = {}) {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    const [{ result, error }] = await once(messages, String(lastId));
    if (error || result.exceptionDetails) throw new Error(`${method}: ${JSON.stringify(error ?? result)}`);
    return result;
  }
  return {
    evaluate: async (expression) =>
      (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value,
    close: () => socket.close(),
  };
}
