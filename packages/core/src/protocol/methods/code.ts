import type { Method } from "../method.ts";

export const codeMethods = {} satisfies Record<string, Method>;
