import type { readCalls } from "../../../../packages/core/src/protocol/links/worker/read.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { blocksOf } from "../../../../packages/core/src/read/blocks.ts";
import { chosenIn, extractFrom } from "../../../../packages/core/src/read/extract.ts";
import { listViewOf } from "../../../../packages/core/src/read/list-view.ts";
import { passagesOf, shortlist } from "../../../../packages/core/src/read/passages.ts";
import { findList, findListAgain } from "../../../../packages/core/src/read/records.ts";
import { treeOf } from "../../../../packages/core/src/read/tree.ts";
import { captureTab } from "./capture.ts";

// The page is turned into its result here, so that only the bounded part travels on to the host.

const DETAIL = { text: "text", markdown: "links", table: "links", links: "links", records: "structure" } as const;

export const readHandlers: Handlers<typeof readCalls> = {
  async read({ task, tab, ...request }, { signal }) {
    const { format, ref } = request;
    const inPage = format === "table" || format === "records";
    const detail = inPage && ref ? "structure" : DETAIL[format];
    const { origin, tokens } = await captureTab({ task, tab }, { detail, ref, inPage }, signal);
    return { ...origin, ...extractFrom(tokens, origin.url, request) };
  },

  async read_list({ task, tab, ref, shape, next }, { signal }) {
    const { origin, tokens } = await captureTab({ task, tab }, { detail: "layout", ref, next, inPage: true }, signal);
    const root = treeOf(tokens);
    return { origin, view: listViewOf(root, shape ? findListAgain(root, shape) : findList(root, chosenIn(root))) };
  },

  async read_passages({ task, tab, ref, asks }, { signal }) {
    const { origin, tokens } = await captureTab({ task, tab }, { detail: "text", ref }, signal);
    return { origin, ...shortlist(passagesOf(blocksOf(treeOf(tokens))), asks) };
  },
};
