import type { Method } from "../method.ts";

export const runMethods = {} satisfies Record<string, Method>;
