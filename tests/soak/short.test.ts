import { expect, test } from "vitest";
import { FAULTS } from "./faults.ts";
import { soak } from "./soak.ts";

test("four agents keep every promise through two of each fault", async () => {
  const { steps, breaches } = await soak({ steps: 220, faults: Object.keys(FAULTS).length * 2, seed: 7 });
  // Time is judged by `npm run soak`, on an idle machine.
  const { "past its deadline": _, ...untimed } = breaches;
  expect(Object.entries(untimed).filter(([, found]) => found.length > 0)).toEqual([]);
  expect(steps.filter(({ clicks }) => clicks === 1).length).toBeGreaterThan(steps.length / 2);
}, 300_000);
