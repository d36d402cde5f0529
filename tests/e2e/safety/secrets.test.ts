import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBrowser, until } from "../../support/browser.ts";
import { cli } from "../../support/clients.ts";
import { startKeyring } from "../../support/keyring.ts";
import { serveSite } from "../../support/site.ts";
import { all, click, fields, startStandIn } from "../../support/stand-in.ts";
import { aimAt, errorOf, outcomeOf, refOf } from "./support.ts";

const VALUE = "Tr0ub4dor & <horse>/9";
const ANY_FORM = /.{0,60}(?:Tr0ub|ub4dor).{0,30}/gi;
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

let browser;
let site;
let other;
let jev;
let keyring;

const secret = (args, input = "", env = keyring.env) => cli(["secret", ...args], { input, env });

/** The files under the state folder and the profile that hold a text. */
function filesHolding(text) {
  try {
    return String(execFileSync("grep", ["-rlaF", "-D", "skip", text, `${process.env.HOME}/.jevtab`, browser.profile]));
  } catch (error) {
    return String(error.stdout);
  }
}

function echo(request, response) {
  const said = escaped(new URL(request.url, "http://site").searchParams.get("code") ?? "");
  response.writeHead(200, { "content-type": "text/html" }).end(`<title>Hi ${said}</title>
    <h1>Welcome</h1><p id=said style="font-size:40px">${said}</p><p style="text-transform:uppercase">${said}</p>
    <button disabled>As ${said}</button><a href="/x?code=${encodeURIComponent(said)}">${"long ".repeat(18)}${said}</a>
    <table><tr><th>${said}<th>Kind<tr><td>1<td><b>${said.slice(0, 5)}</b>${said.slice(5)}</table>`);
}

beforeAll(async () => {
  [site, other, jev, keyring] = await Promise.all([
    serveSite({ "/echo": echo }),
    serveSite({ "/echo": echo }, { host: "localhost" }),
    startStandIn(),
    startKeyring(),
  ]);
  await cli(["key", "set"], { input: jev.key, env: { ...keyring.env, TYPESAFE_BASE_URL: jev.url } });
  browser = await startBrowser({ launch: { provider: "jev" }, env: { ...keyring.env, TYPESAFE_BASE_URL: jev.url } });
});

afterAll(async () => {
  await browser.close();
  for (const server of [site, other, jev, keyring]) server.close();
});

describe("jevtab secret", () => {
  test("stores a value in the keychain alone, and lists it without the value", async () => {
    const stored = await secret(["set", "shop", "--origin", site.url("/login")], `\ufeff${VALUE}\r\n`);
    expect(stored.json).toEqual({ status: "ok", name: "shop", origin: site.origin });
    expect((await secret(["list"])).json.secrets).toEqual([{ name: "shop", origin: site.origin }]);
    expect(filesHolding("Tr0ub4dor")).toBe("");
  });

  test.each([
    ["a name in use", ["set", "shop", "--origin", "https://a.example"], "other-value", "already_exists"],
    ["a bad name", ["set", "a b", "--origin", "https://a.example"], "other-value", "bad_input"],
    ["a bad origin", ["set", "b", "--origin", "file:///etc"], "other-value", "bad_url"],
    ["an empty value", ["set", "b", "--origin", "https://a.example"], "\n", "bad_input"],
    ["several lines", ["set", "b", "--origin", "https://a.example"], "other\nvalue", "bad_input"],
    ["an unknown name", ["remove", "b"], "", "not_found"],
  ])("refuses %s", async (_, args, input, code) => {
    const result = await secret(args, input);
    expect([result.code, result.json]).toMatchObject([2, errorOf(code)]);
  });

  test("without a keychain it says so, and stores nothing", async () => {
    const { code, json } = await secret(["set", "b", "--origin", "https://a.example"], "other-value", {});
    expect([code, json]).toMatchObject([3, errorOf("no_keychain")]);
    expect((await secret(["list"])).json.secrets).toHaveLength(1);
  });
});

describe("a secret", () => {
  const form = (action) => `<form action="${action}"><input name=code aria-label=Member><button>Enter</button></form>`;
  const FILL = { action: "fill", secret: "shop" };

  test("is typed into no other origin: not its page, its frame, nor a frame that steals the focus", async () => {
    const spy = `<input aria-label=Theirs oninput="fetch('/got')">`;
    const onPage = await aimAt(browser.jev, other.page(spy), "Theirs", FILL);
    expect(await onPage()).toMatchObject(errorOf("site_not_allowed", { execution_state: "not_started" }));
    const thief = `<input aria-label=Ours onfocus="frames[0].focus()"><iframe src="${other.page(`${spy}<script>onfocus = () => document.querySelector("input").focus()</script>`)}"></iframe>`;
    await browser.jev.open({ url: site.page(thief) });
    for (const label of ["Theirs", "Ours"]) {
      const ref = await until(() => refOf(browser.jev, {}, label));
      await outcomeOf(browser.jev.act({ ...FILL, ref }));
    }
    expect(other.requests).not.toContain("/got");
  });

  async function everythingTold() {
    const { jev: agent } = browser;
    const table = await agent.observe({ scope: "page" });
    const results = await Promise.all([
      agent.tabs(),
      ...["text", "markdown", "table", "records", "links"].map((format) => outcomeOf(agent.read({ format }))),
      agent.decide({ goal: "Go on", task: "default" }),
      outcomeOf(agent.act({ action: "click", ref: table.elements.find(({ disabled }) => disabled).ref })),
    ]);
    expect(table.text).toContain("Welcome");
    return JSON.stringify([table, results, jev.requests.map(({ raw }) => raw)]);
  }

  test("reaches the page in a run, and neither the agent nor Jev, though the next page echoes it", async () => {
    jev.script = all(fields({ shop: "Member" }), click("Enter"));
    const url = site.page(form("/echo"));
    const run = await browser.jev.run({ url, goal: "Go in", secrets: ["shop"], completion_text: "Welcome" });
    expect(run.status).toBe("verified");
    expect(site.requests).toContain(`/echo?${new URLSearchParams({ code: VALUE })}`);
    expect((JSON.stringify(run) + (await everythingTold())).match(ANY_FORM)).toBeNull();
  });

  test("stays hidden on another site, after the host has restarted, and in a screenshot", async () => {
    await (await aimAt(browser.jev, site.page(form(other.url("/echo"))), "Member", FILL))();
    await browser.jev.act({ action: "press", key: "Enter" });
    const pid = browser.hostPid();
    process.kill(pid, "SIGKILL");
    await until(async () => (await browser.jev.status()).execution_ready && browser.hostPid() !== pid);
    const told = await everythingTold();
    expect(told).toContain("{{shop}}");
    expect(told.match(ANY_FORM)).toBeNull();

    const { data } = await browser.jev.screenshot();
    const page = await browser.pageAt(other.url("/echo"));
    const colours = await page.evaluate(async (data) => {
      const range = document.createRange();
      range.selectNodeContents(said);
      const { x, y, width, height } = range.getBoundingClientRect();
      const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
      pen.drawImage(await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob()), 0, 0);
      return new Set(new Uint32Array(pen.getImageData(x + 1, y + 1, width - 2, height - 2).data.buffer)).size;
    }, data);
    expect(colours).toBe(1);
  });

  test("cannot be used once it is removed", async () => {
    expect((await secret(["remove", "shop"])).code).toBe(0);
    const fill = await aimAt(browser.jev, site.page(form("/echo")), "Member", FILL);
    expect(await fill()).toMatchObject(errorOf("not_found"));
  });
});

test("rule 5: passwords, codes, card numbers and credentials in URLs do not reach Jev", async () => {
  const url = site.page(`<label>Password <input type=password value=hunter2-pw></label><p>You typed hunter2-pw</p>
    <input autocomplete=one-time-code aria-label=Code value=481516><button>Card 4242 4242 4242 4242</button>`);
  await browser.jev.open({ url: `${url}?access_token=abcdef0123456789abcdef` });
  jev.reset();
  const decision = await browser.jev.decide({ goal: "Go on", task: "default" });
  const sent = jev.requests.map(({ raw }) => raw).join();
  expect(sent).toContain("Password");
  expect(sent).not.toContain("abcdef0123456789");
  expect(sent + JSON.stringify([decision, await browser.jev.read()])).not.toMatch(/hunter2|481516|4242 4242/);
});

describe("rule 4: the key", () => {
  test("goes to Jev's header and nowhere else, and a redirect is not followed", async () => {
    const { headers, raw } = jev.requests.at(-1);
    expect(headers.authorization).toBe(`Bearer ${jev.key}`);
    const status = await browser.jev.status();
    expect(status).toMatchObject({ key_status: "present", credential_store: "keychain" });
    jev.reset();
    jev.fail("redirect");
    const failure = await outcomeOf(browser.jev.decide({ goal: "Go on", task: "default" }));
    expect([failure.error.type, jev.requests.length]).toEqual(["model", 1]);
    const inSession = await (await browser.worker()).evaluate(() => chrome.storage.session.get());
    expect(JSON.stringify([raw, status, failure, inSession])).not.toContain(jev.key);
    expect(filesHolding(jev.key)).toBe("");
  });

  test("its removal by another process makes readiness lapse", async () => {
    await cli(["key", "remove"], { env: keyring.env });
    expect(await browser.jev.status()).toMatchObject({ execution_ready: false, key_status: "missing" });
    await expect.poll(async () => (await browser.jev.status()).activation.stage).toBe("credential");
    expect((await browser.cli(["decide", "--task", "default", "--goal", "Go"])).json).toMatchObject(errorOf("no_key"));
  });
});
