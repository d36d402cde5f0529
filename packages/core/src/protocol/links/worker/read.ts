import * as z from "zod";
import { asks } from "../../../judge/asks.ts";
import { readRequest } from "../../../read/request.ts";
import { extract, listView, origin, passage } from "../../../read/results.ts";
import type { Contract } from "../../rpc/contract.ts";
import { place } from "../place.ts";

const ref = z.string().optional();

export const readCalls = {
  read: { input: place.extend(readRequest.shape), output: origin.extend(extract.shape) },
  /** One look at a list. Without `shape`, it finds the list, by `ref` if there is one. */
  read_list: {
    input: place.extend({ ref, shape: z.array(z.string()).optional(), next: z.string().optional() }),
    output: z.object({ origin, view: listView }),
  },
  read_passages: {
    input: place.extend({ ref, asks }),
    output: z.object({
      origin,
      passages: z.array(passage),
      omitted: z.object({ passages: z.number(), characters: z.number() }),
    }),
  },
} satisfies Contract;
