import { toJevtabError } from "../../../../packages/core/src/protocol/errors.ts";
import type { Adapters } from "../adapter.ts";

export const readAdapters: Adapters = {
  async read(input, { next }) {
    if (typeof input.out !== "string" || input.out === "") return next(input);
    const [{ checkOut, writeOut }, { fileOf }] = await Promise.all([
      import("../../store/out-file.ts"),
      import("../../read/export.ts"),
    ]);
    const out = await checkOut(input.out, input.force);
    const result = await next(input);
    const { text: _text, passages: _passages, tables: _tables, records: _records, links: _links, ...summary } = result;
    // Finding nothing must not cost the user the file that `force` would replace.
    if (result.total === 0 && !result.tables?.length) return result;
    await writeOut(out, fileOf(out, result), input.force).catch((thrown) => {
      // A collection may have taken minutes, so it goes back with the error.
      throw toJevtabError(thrown).with({ result });
    });
    return { ...summary, out };
  },
};
