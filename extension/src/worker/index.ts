import "../links/jitless.ts";
import { workerContract } from "../../../packages/core/src/protocol/links/worker.ts";
import { serving } from "../../../packages/core/src/protocol/rpc/contract.ts";
import { actHandlers } from "./act/handlers.ts";
import { keepHostLink, reconnect } from "./host-link.ts";
import { observeHandlers } from "./observe/handlers.ts";
import { governed } from "./policy/govern.ts";
import { onHostLinked, onHostLost, policyHandlers } from "./policy/handlers.ts";
import { readHandlers } from "./read/handlers.ts";
import { tabHandlers } from "./tabs/handlers.ts";
import { serveViews } from "./views/serve.ts";
import { onWake } from "./wake.ts";

const handlers = { ...policyHandlers, ...tabHandlers, ...observeHandlers, ...actHandlers, ...readHandlers };

keepHostLink(governed(serving(workerContract, handlers)), { onLinked: onHostLinked, onLost: onHostLost });
onWake(reconnect);
serveViews();
