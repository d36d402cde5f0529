import { ELEMENT_OPERATIONS, type Rect } from "../../protocol/observation.ts";
import { REDACTED } from "../../table/redact.ts";
import type { Row } from "../decider.ts";
import { Aliased, isObject } from "./aliases.ts";

export type SuppliedRow = Row & { rect?: Rect };

const TAG_ROLES = new Map([
  ["a", "link"],
  ["select", "combobox"],
  ["textarea", "textbox"],
  ["input", "textbox"],
]);
const CLICKED_INPUT = /^(?:checkbox|radio|button|submit|reset|image|file|range|color)$/;
const TYPED = /^(?:textbox|searchbox|spinbutton|textarea|textfield|input)$/;
const STATIC =
  /^(?:heading|h[1-6]|text|statictext|paragraph|p|document|rootwebarea|main|navigation|region|form|list|table)$/;
const SECRET = /password|passcode|one.time|verification code|card number|\b(?:cvc|cvv|otp|pin)\b|密码|验证码|비밀번호/i;

function roleOf(given: Aliased): string {
  const tag = given.keyword("tag");
  const type = given.keyword("type");
  const ofInput = tag === "input" && type && CLICKED_INPUT.test(type) ? type : undefined;
  return given.keyword("role") ?? ofInput ?? TAG_ROLES.get(tag ?? "") ?? tag ?? type ?? "generic";
}

function usualOperations(given: Aliased, role: string, hasOptions: boolean): Row["operations"] {
  if (hasOptions) return ["SELECT"];
  const typed = TYPED.test(role) || (role === "combobox" && given.keyword("tag") === "input");
  if (typed && !given.flag("readonly") && !CLICKED_INPUT.test(given.keyword("type") ?? ""))
    return ["TYPE_TEXT", "CLICK"];
  return STATIC.test(role) ? [] : ["CLICK"];
}

/** A select whose options are not known can only be clicked. */
function operationsOf(given: Aliased, role: string, hasOptions: boolean): Row["operations"] {
  const listed = given.list("operations")?.map((name) => (name === "SELECT" && !hasOptions ? "CLICK" : name));
  return listed
    ? ELEMENT_OPERATIONS.filter((known) => listed.includes(known))
    : usualOperations(given, role, hasOptions);
}

/** Geometry comes as an object, as `[x, y, width, height]`, or on the element itself. */
function rectOf(given: Aliased): Rect | undefined {
  const inner = given.object("rect");
  const box = inner ? new Aliased(inner) : given;
  const sides = Array.isArray(inner) ? inner : (["x", "y", "width", "height"] as const).map((side) => box.number(side));
  const [x, y, width, height] = sides;
  return [x, y, width, height].every(Number.isFinite) ? { x, y, width, height } : undefined;
}

function labelOf(option: unknown): string {
  const given = new Aliased(option);
  return isObject(option) ? (given.text("label") ?? given.text("value") ?? "") : String(option);
}

/** A snapshot's element as a row, unless it has neither a ref nor a selector. */
export function rowOf(given: Aliased): SuppliedRow | undefined {
  const selector = given.text("selector");
  const ref = given.text("ref") ?? selector;
  if (ref === undefined) return undefined;
  const role = roleOf(given);
  const label = given.text("label") ?? "";
  const options = given.list("options")?.map(labelOf);
  const value = given.text("value");
  const secret = given.flag("secret") || SECRET.test(`${given.text("type")} ${role} ${label}`);
  const disabled = given.flag("disabled") ?? (given.flag("enabled") === false || undefined);
  return {
    index: given.text("index") ?? "",
    ref,
    selector,
    role,
    label,
    context: given.text("context") ?? given.list("context")?.map(labelOf).join(" > "),
    in_view: given.flag("inView") ?? true,
    rect: rectOf(given),
    operations: disabled ? [] : operationsOf(given, role, Boolean(options?.length)),
    value: value && secret && !options ? REDACTED : value,
    checked: given.flag("checked"),
    selected: given.flag("selected"),
    expanded: given.flag("expanded"),
    disabled,
    required: given.flag("required"),
    invalid: given.flag("invalid"),
    options,
    href: given.text("url"),
  };
}
