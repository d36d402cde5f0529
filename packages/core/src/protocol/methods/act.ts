import type { Method } from "../method.ts";

export const actMethods = {} satisfies Record<string, Method>;
