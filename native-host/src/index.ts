export type { ErrorCode, ErrorType } from "../../packages/core/src/protocol/error-codes.ts";
export { type Failure, JevtabError } from "../../packages/core/src/protocol/errors.ts";
export type { Input, MethodName, Output } from "../../packages/core/src/protocol/methods/index.ts";
export type { Observation, PageElement } from "../../packages/core/src/protocol/observation.ts";
export type { CallOptions, Progress } from "../../packages/core/src/protocol/rpc/peer.ts";
export type { ClientOptions } from "./client/client.ts";
export { connect, type Jevtab } from "./client/library.ts";
export * from "./client/loop.ts";
