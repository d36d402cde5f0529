import { resolve } from "node:path";
import { withExecutionState } from "../../../../packages/core/src/protocol/execution.ts";
import type { Adapters } from "../adapter.ts";

export const actAdapters: Adapters = {
  act(input, { next, signal }) {
    // The host has another working folder. What is not a list of paths is left for validation to refuse.
    const files = Array.isArray(input.files)
      ? input.files.map((path) => (typeof path === "string" && path ? resolve(path) : path))
      : input.files;
    return next({ ...input, files }).catch((thrown) => Promise.reject(withExecutionState(thrown, signal)));
  },

  async screenshot(input, { next }) {
    if (typeof input.out !== "string") return next(input);
    const { checkOut, writeOut } = await import("../../store/out-file.ts");
    const out = await checkOut(input.out, input.force);
    const { data = "", ...picture } = await next(input);
    await writeOut(out, Buffer.from(data, "base64"), input.force);
    return { ...picture, out };
  },
};
