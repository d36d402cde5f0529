import type { Method } from "../method.ts";

export const readMethods = {} satisfies Record<string, Method>;
