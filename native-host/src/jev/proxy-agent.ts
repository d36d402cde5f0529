import calls from "undici/lib/api/index.js";
import Dispatcher from "undici/lib/dispatcher/dispatcher.js";

// undici's index also loads fetch, WebSocket and its caches, and sets a program's global dispatcher. This is the one
// thing that it does for an agent: it gives every dispatcher `request`, and the `connect` that a proxy's tunnel needs.
Object.assign(Dispatcher.prototype, calls);

export { default as EnvHttpProxyAgent } from "undici/lib/dispatcher/env-http-proxy-agent.js";
