import { expect, test } from "vitest";
import { maskDeep, maskText } from "../../../packages/core/src/text/mask.ts";

const SECRET = "Zq81Zq81Zq81Zq81Zq81";

test.each([
  `apikey_ab_${SECRET}`,
  `use sk-proj-${SECRET} now`,
  `ghp_${SECRET}`,
  `eyJhbGciOiJI.${SECRET}.sig`,
  `Authorization: Bearer ${SECRET}`,
  `authorization: Basic ${SECRET}==`,
  `password: ${SECRET}`,
  `密码：${SECRET}`,
  `DB_PASSWORD=${SECRET}`,
  `{"api_key": "${SECRET}"}`,
  `const token = '${SECRET}';`,
  `postgres://app:${SECRET}@db/main`,
  `https://a.example/cb?state=1&code=${SECRET}#x`,
  `https://a.example/#access_token=${SECRET}`,
  `https://a.example/f?X-Amz-Signature=${SECRET}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}\n-----END RSA PRIVATE KEY-----`,
])("masks %s", (text) => {
  expect(maskText(text)).not.toContain("Zq81");
  expect(maskText(text)).toContain("[masked]");
});

test.each([
  'e3 textbox "Password:" required value="{{password}}"',
  "Forgot your password? Token: expired",
  "const token = await getToken();",
  "password: string; secret = process.env.SECRET; if (token === other) go();",
  "https://a.example/search?q=tents&page=2&zipcode=10001",
  "Write to ada@example.com about task-management-for-teams",
  "the bearer of bad news",
])("leaves %s", (text) => {
  expect(maskText(text)).toBe(text);
});

test("JSON is masked by key too", () => {
  expect(maskDeep({ user: { password: "pw", name: "Ada" }, "src/token": "text", list: [`ghp_${SECRET}`] })).toEqual({
    user: { password: "[masked]", name: "Ada" },
    "src/token": "text",
    list: ["[masked]"],
  });
});

test.each(["a", "?a", "://", "eyJ", "token=", "password: '", "Bearer ", "-----BEGIN "])(
  "a megabyte of %j does not stall it",
  (unit) => {
    expect(maskText(unit.repeat(1_000_000 / unit.length))).not.toBe("");
  },
);
