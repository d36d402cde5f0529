import type { Method } from "../method.ts";

export const tabMethods = {} satisfies Record<string, Method>;
