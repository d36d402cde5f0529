import assert from "node:assert/strict";

/** Adds, edits, ticks, filters and deletes to-dos with Jevtab alone, and checks the page's own list after each. */
export async function driveTodos(jev, page, place) {
  let table;
  const act = async (action, more) => {
    table = (await jev.act({ ...place, action, ...more })).observation;
  };
  /** Some apps render after a timer, which is what `wait` is for. */
  async function find(wanted) {
    for (let tries = 0; !table.elements.some(wanted); tries++) {
      assert(tries < 10, `No ${wanted} in ${JSON.stringify(table.elements.map((e) => [e.role, e.label, e.context]))}`);
      await act("wait", { timeout_s: 0.5 });
    }
    return table.elements.find(wanted);
  }
  async function shows(...expected) {
    const listed = () => page.locator("#todo-list li:visible label").allInnerTexts();
    for (let tries = 0; tries < 10 && (await listed()).map((text) => text.trim()).join() !== expected.join(); tries++) {
      await act("wait", { timeout_s: 0.5 });
    }
    assert.deepEqual((await listed()).map((text) => text.trim()).toSorted(), expected.toSorted());
  }
  const inRow = (role, text) => (element) =>
    element.role === role && `${element.label} ${element.context}`.includes(text);

  table = await jev.observe(place);
  for (const text of ["Milk\n", "Tea\n"])
    await act("type", { ref: (await find(({ role }) => role === "textbox")).ref, text });
  await shows("Milk", "Tea");

  // A to-do's text is no control, so it is reached by coordinates, beside its checkbox.
  const { rect } = await find(inRow("checkbox", "Tea"));
  const beside = { x: rect.x + rect.width + 40, y: rect.y + rect.height / 2 };
  await act("double_click", beside);
  await act("fill", { ref: (await find(({ value }) => value === "Tea")).ref, text: "Green tea\n" });
  await shows("Milk", "Green tea");

  await act("check", { ref: (await find(inRow("checkbox", "Milk"))).ref });
  if ((await page.locator("#filters:visible").count()) > 0) {
    await act("click", { ref: (await find(({ label }) => label === "Active")).ref });
    await shows("Green tea");
    await act("click", { ref: (await find(({ label }) => label === "All")).ref });
    await shows("Milk", "Green tea");
  }

  await act("hover", { ref: (await find(inRow("checkbox", "Milk"))).ref });
  const { rect: row } = await find(inRow("checkbox", "Milk"));
  await act("click", {
    ref: (
      await find(
        (e) => e.role !== "checkbox" && e.rect.x > row.x && Math.abs(e.rect.y - row.y) < 25 && e.rect.width < 60,
      )
    ).ref,
  });
  await shows("Green tea");
}
