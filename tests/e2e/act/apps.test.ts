import { afterAll, expect, test } from "vitest";
import { actingBrowser } from "../../support/acting.ts";
import { npmFiles } from "../../support/downloads.ts";
import { realSite } from "../../support/real-pages.ts";
import { serveSite } from "../../support/site.ts";
import { driveTodos } from "../../support/todomvc.ts";

const { browser, visit } = await actingBrowser();
const tabler = await realSite("tabler");
const todomvc = await realSite("todomvc");
const quill = await serveSite({}, { root: npmFiles("quill@2.0.3") });
afterAll(() => [tabler, todomvc, quill].map((site) => site.close()));

const labelled = (pattern, role) => (element) => pattern.test(element.label) && (!role || element.role === role);

// `npm run bench -- todomvc` drives every example.
test.each(["vanillajs", "react", "angularjs", "vue"])("TodoMVC in %s: add, edit, tick, filter, delete", async (app) => {
  expect(await driveTodos(browser, todomvc.url(`/examples/${app}/`))).toEqual({ filters: true });
});

test("Tabler's modal opens, takes a form, and closes", async () => {
  const { act, page } = await visit(tabler.url("/index.html"));
  const { elements } = (await act("click", labelled(/^Create new report/))).observation;
  const name = elements.find(labelled(/name/i, "textbox"));
  expect(elements.some(labelled(/^Interface/))).toBe(false);
  await act("fill", undefined, { ref: name.ref, text: "Q3" });
  await act("check", labelled(/^Advanced/, "radio"));
  await act("select", ({ options }) => options?.includes("Hidden"), { option: "Hidden" });
  const form = `[...document.querySelectorAll("#modal-report :is([name=example-text-input], [type=radio], select)")]
    .map((field) => (field.type === "radio" ? field.checked : field.value))`;
  expect(await page.evaluate(form)).toEqual(["Q3", false, true, "3"]);
  expect((await act("click", labelled(/^Cancel/))).observation.elements.some(labelled(/^Interface/))).toBe(true);
});

test("Tabler's dropdown menu and its scripted select can be used", async () => {
  const { act, page } = await visit(tabler.url("/blank.html"));
  await act("click", "Interface");
  expect((await act("click", "Buttons")).observation.url).toBe(tabler.url("/buttons.html"));
  await act("click", "Form elements");
  await act("fill", labelled(/^Text$|^Input placeholder/, "textbox"), { text: "Hello" });
  expect(await page.locator("[name=example-text-input]").first().inputValue()).toBe("Hello");

  await act("select", "Chuck Tesla", { option: "Nikola Tesla" });
  expect(await page.evaluate(`document.querySelector("#select-users").selectedOptions[0].text`)).toBe("Nikola Tesla");
});

test("Quill's own model has what is filled, typed, formatted and pasted", async () => {
  const { act, page } = await visit(
    quill.page(`<link rel=stylesheet href=/dist/quill.snow.css><script src=/dist/quill.js></script>
      <div id=editor><p>Old</p><p>words</p></div><script>quill = new Quill("#editor", { theme: "snow" })</script>`),
  );
  const editor = ({ role }) => role === "textbox";
  await act("fill", editor, { text: "Hello 世界\nSecond" });
  await act("type", editor, { text: " line" });
  await act("paste", editor, { text: "!" });
  await act("select_text", editor, { text: "Hello" });
  await act("click", labelled(/bold/i));
  expect(await page.evaluate("quill.getContents().ops")).toEqual([
    { insert: "Hello", attributes: { bold: true } },
    { insert: " 世界\nSecond line!\n" },
  ]);
});
