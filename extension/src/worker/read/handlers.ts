import type { readCalls } from "../../../../packages/core/src/protocol/links/worker/read.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { blocksOf } from "../../../../packages/core/src/read/blocks.ts";
import { chosenIn, extractFrom } from "../../../../packages/core/src/read/extract.ts";
import { listViewOf } from "../../../../packages/core/src/read/list-view.ts";
import { passagesOf, shortlist } from "../../../../packages/core/src/read/passages.ts";
import { findListAgain, findLists } from "../../../../packages/core/src/read/records.ts";
import type { Format } from "../../../../packages/core/src/read/results.ts";
import { treeOf } from "../../../../packages/core/src/read/tree.ts";
import { captureTab, type Wanted } from "./capture.ts";

// The page is turned into its result here, so that only the bounded part travels on to the host.

const WANTED: Record<Format, Wanted> = {
  text: { detail: "text" },
  markdown: { detail: "links" },
  table: { detail: "links", only: "tables" },
  records: { detail: "structure" },
  links: { detail: "links", only: "links" },
};

export const readHandlers: Handlers<typeof readCalls> = {
  async read({ task, tab, ...request }, { signal }) {
    const { format, ref } = request;
    const inPage = ref !== undefined && (format === "table" || format === "records");
    const wanted = inPage ? WANTED.records : WANTED[format];
    const { origin, tokens } = await captureTab({ task, tab }, { ...wanted, ref, inPage }, signal);
    return { ...origin, ...extractFrom(tokens, origin.url, request) };
  },

  async read_list({ task, tab, ref, shape, next }, { signal }) {
    const { origin, tokens } = await captureTab({ task, tab }, { detail: "layout", ref, next, inPage: true }, signal);
    const root = treeOf(tokens);
    const list = shape ? findListAgain(root, shape) : findLists(root, chosenIn(root))[0];
    return { origin, view: listViewOf(list, next !== undefined) };
  },

  async read_passages({ task, tab, ref, asks }, { signal }) {
    const { origin, tokens } = await captureTab({ task, tab }, { detail: "text", ref }, signal);
    return { origin, ...shortlist(passagesOf(blocksOf(treeOf(tokens))), asks) };
  },
};
