import * as z from "zod";
import type { Page } from "../decide/decider.ts";
import { suppliedPage } from "../decide/snapshot.ts";
import { JevtabError, messageOf } from "../protocol/errors.ts";
import { goal } from "../protocol/fields.ts";
import { parse } from "../protocol/parse.ts";

/** Limit: the cases of an evaluation suite. */
const MAX_CASES = 5000;
/** Limit: the acceptable targets of one case of a suite. */
const MAX_TARGETS = 100;

const snapshot = z.record(z.string(), z.unknown());

export const suite = z.looseObject({
  version: z.literal(1),
  /** Who or what labelled the cases. The report repeats it. */
  labels: z.string().max(200).optional(),
  /** Observations that several cases share, by name. */
  observations: z.record(z.string(), snapshot).default({}),
  cases: z
    .array(
      z.strictObject({
        goal,
        observation: z.union([z.string(), snapshot]),
        /** The refs that would be right. None, if the page has no answer. */
        targets: z.array(z.string()).max(MAX_TARGETS),
        kind: z.string().max(40).optional(),
        split: z.string().max(40).optional(),
      }),
    )
    .max(MAX_CASES),
});
export type Suite = z.infer<typeof suite>;

export type Case = Omit<Suite["cases"][number], "observation"> & { page: Page };

/** A suite's cases, each with its table. Every one is checked before any is paid for. */
export function readSuite(given: unknown): { labels?: string; cases: Case[] } {
  const { labels, observations, cases } = parse(suite, given, "The suite");
  const named = new Map(Object.entries(observations));
  const pages = new Map<unknown, Page>();
  const withPage = ({ observation, ...rest }: Suite["cases"][number]): Case => {
    const source = typeof observation === "string" ? named.get(observation) : observation;
    if (!source) throw new Error(`There is no observation named "${observation}".`);
    const page = pages.get(source) ?? suppliedPage(source);
    pages.set(source, page);
    const unknown = rest.targets.find((target) => !page.elements.some(({ ref }) => ref === target));
    if (unknown) throw new Error(`The target ${unknown} is not in its observation.`);
    return { ...rest, page };
  };
  const checked = cases.map((one, place) => {
    try {
      return withPage(one);
    } catch (thrown) {
      throw new JevtabError("bad_input", `The suite is not valid. cases[${place}]: ${messageOf(thrown)}`);
    }
  });
  return { labels, cases: checked };
}
