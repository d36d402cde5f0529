import { expect, test } from "vitest";
import { button, show, useRunner } from "./harness.ts";

const it = useRunner({ launch: { provider: "local" } });

test.each([
  "Click Start, then click Middle, then click Last",
  "Click Start, then accept the alert, then click Middle, then click Last",
])("an alert stands for no step of the goal but its own: %s", async (goal) => {
  const page = await it.open(
    button("Start", "alert('Hello')") + button("Middle", show("Half")) + button("Last", show("All done")),
  );
  page.on("dialog", () => {});
  const { status, steps } = await it.jev.run({ goal, completion_text: "All done" });
  expect([status, ...steps.map(({ label, operation }) => label ?? operation)]).toEqual([
    "verified",
    "Start",
    "ACCEPT",
    "Middle",
    "Last",
  ]);
});
