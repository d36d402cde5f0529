import { expect, test } from "vitest";
import { matchOption } from "../../../packages/core/src/decide/dropdown.ts";
import { localDecider } from "../../../packages/core/src/decide/local/decider.ts";
import { pageOf } from "./tables.ts";

const page = pageOf([
  ["link", "About"],
  ["link", "SELECT"],
  ["link", "Form elements"],
  ["link", "Elements"],
  ["link", "Shipping rates"],
  ["link", "Log in"],
  ["link", "Cart (2)"],
  ["button", "Add"],
  ["button", "Add item"],
  ["button", "Edit", { context: "Order 17 Ada" }],
  ["button", "Edit", { context: "Order 18 Bo" }],
  ["link", "Order 18"],
  ["searchbox", "Find products"],
  ["textbox", "First name"],
  ["textbox", "E-mail address"],
  ["combobox", "Country", { options: ["Chile", "Peru"] }],
  ["checkbox", "Newsletter", { checked: true }],
  ["button", "Submit"],
  ["link", "我的订单"],
  ["link", "주문 내역"],
]);
const decide = (goal, more = {}) => localDecider.decide({ goal, page, ...more });

test.each([
  ["Open the About page", "CLICK e1"],
  ["Click SELECT", "CLICK e2"],
  ["Open Form elements", "CLICK e3"],
  ["See the shipping rate", "CLICK e5"],
  ["Sign in", "CLICK e6"],
  ["View my basket", "CLICK e7"],
  ["Click Add item", "CLICK e9"],
  ["Edit Bo's order", "CLICK e11"],
  ['Search for "tents"', "TYPE_TEXT e13"],
  ['Type "About" into the email field', "TYPE_TEXT e15"],
  ["Set the country to Peru", "SELECT e16"],
  ["Untick the newsletter", "CLICK e17"],
  ["请打开我的订单页面", "CLICK e19"],
  ["주문 내역을 열어줘", "CLICK e20"],
])("%s", async (goal, expected) => {
  const { operation, target, confidence } = await decide(goal);
  expect(`${operation} ${target?.ref}`).toBe(expected);
  expect(confidence).toBeGreaterThanOrEqual(0.7);
  expect(confidence).toBeLessThan(1);
});

test.each([
  "Click Edit",
  "Edit order 19",
  "Delete order 18",
  "Do not click Submit",
  "Open the shipping policy",
  "Choose any country but Peru",
  "Make me a sandwich",
  "打开设置",
  "?!",
])("abstains on: %s", async (goal) => {
  expect(await decide(goal)).toMatchObject({ operation: "BLOCKED", confidence: 0, provider: "local", sent: [] });
});

test("a goal of several clauses goes on from its history, and ends", async () => {
  const goal = 'Open About, then search for "a, then b" and click Add item';
  const history = [];
  for (let step = await decide(goal); step.target; step = await decide(goal, { history }))
    history.push({ operation: step.operation, target: step.target.label });
  expect(history.map(({ operation, target }) => `${operation} ${target}`)).toEqual([
    "CLICK About",
    "TYPE_TEXT Find products",
    "PRESS_ENTER Find products",
    "CLICK Add item",
  ]);
  expect((await decide(goal, { history })).operation).toBe("DONE");
});

test("values find their fields by name, and the form is then submitted", async () => {
  const goal = "Fill in the form and submit it";
  const { fields } = await decide(goal, { values: ["firstName", "email", "country", "age"] });
  expect(fields.map(({ element }) => element?.ref)).toEqual(["e14", "e15", "e16", undefined]);
  const history = ["firstName", "email"].map((value) => ({ operation: "TYPE_TEXT", value }));
  expect((await decide(goal, { history })).target.label).toBe("Submit");
});

test.each(["Find", "Open", "Go", "Search", "Select", "Next", "View", "Page", "To", "A"])(
  "a label may be just %s",
  async (label) => {
    const rows = [
      ["button", label],
      ["link", "Help"],
      ["textbox", "Name"],
    ];
    for (const goal of [`Click ${label}`, `Press the ${label} button`, label])
      expect((await decide(goal, { page: pageOf(rows) })).target?.label, goal).toBe(label);
  },
);

test.each([
  ["Call Ada Byron", "e2"],
  ["Open Ada Byron", "e1"],
  ["Change photo", "e5"],
  ["Submit", "e7"],
])("among contexts that repeat the labels beside them: %s", async (goal, ref) => {
  const rows = [
    ["link", "Ada Byron", { context: "Engineer Call" }],
    ["link", "Call", { context: "Ada Byron Engineer" }],
    ["link", "Bo Chen", { context: "Designer Call" }],
    ["link", "Call", { context: "Bo Chen Designer" }],
    ["button", "Change photo"],
    ["button", "Change", { context: "Change photo Email" }],
    ["link", "Submit"],
  ];
  const { target, confidence } = await decide(goal, { page: pageOf(rows) });
  expect([target?.ref, confidence >= 0.7]).toEqual([ref, true]);
});

test.each([
  ["Sign up", "CLICK"],
  ["Click Sign up", "CLICK"],
  ["Open Sign up", "DONE"],
])("after a value that the form lacked, %s leads to %s", async (goal, expected) => {
  const history = [
    { operation: "CLICK", target: "Sign up" },
    { operation: "TYPE_TEXT", target: "Email", value: "email" },
  ];
  const form = pageOf([["button", "Sign up"]]);
  expect((await decide(goal, { page: form, history })).operation).toBe(expected);
  expect((await decide(goal, { page: form, history: [...history, history[0]] })).operation).toBe("DONE");
});

test("quoted text goes where its own clause says", async () => {
  const goal = 'Type "email" into First name, then type "Ada" into "E-mail address"';
  const placed = async (history) =>
    (await decide(goal, { history, values: ['"email"', '"Ada"', '"E-mail address"'] })).fields.map(
      ({ element }) => element?.ref,
    );
  expect(await placed([])).toEqual(["e14", undefined, undefined]);
  expect(await placed([{ operation: "TYPE_TEXT" }])).toEqual([undefined, "e15", undefined]);
});

test("a box that is already ticked is left alone", async () => {
  expect((await decide("Tick the newsletter")).operation).toBe("DONE");
});

test("the whole page is searched when the first table has no match", async () => {
  const widen = async () => pageOf([["link", "Careers", { in_view: false }]]);
  expect((await decide("Open Careers", { widen })).target.label).toBe("Careers");
});

test("it gives no probability for what it cannot judge", async () => {
  expect((await decide("Click Submit", { askIrreversible: true })).irreversible).toBeUndefined();
  expect((await localDecider.assess({ goal: "Open About", page })).complete).toBeUndefined();
});

test("an option matches apart from case, accents and spacing, but not apart from its numbers", () => {
  expect(matchOption(["Côte d'Ivoire", "Peru"], "cote divoire")).toBe("Côte d'Ivoire");
  expect(matchOption(["1.5 kg", "-5"], "15 kg") ?? matchOption(["-5"], "5")).toBeUndefined();
});

test("a click that the browser refused does not count as done", async () => {
  const history = [{ operation: "REFUSED", changed: 'CLICK on link "About": it is covered.' }];
  expect((await decide("Open About, then click Submit", { history })).target.label).toBe("About");
});
