import type { Method } from "../method.ts";

export const decideMethods = {} satisfies Record<string, Method>;
