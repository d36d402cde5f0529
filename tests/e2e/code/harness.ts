import { afterAll, afterEach, beforeAll } from "vitest";
import { mcp } from "../../support/clients.ts";
import { repositoryOf } from "../../support/repository.ts";
import { startStandIn } from "../../support/stand-in.ts";

/** A stand-in for the file's tests, and `serve`, which gives a repository with an MCP client of its code tools. */
export function codeHarness() {
  const agents = [];
  const harness = {
    jev: undefined,
    async serve(files, flags = []) {
      const repository = files.root ? files : repositoryOf(files);
      const agent = await mcp(["--tools", "code", ...flags], { cwd: repository.root, env: harness.jev.env });
      agents.push(agent);
      return { ...repository, agent, call: async (name, args) => (await agent.call(name, args)).json };
    },
    states: () => harness.jev.requests.map(({ body }) => body.state),
    sent: () => harness.jev.requests.map(({ raw }) => raw).join("\n"),
  };
  beforeAll(async () => {
    harness.jev = await startStandIn();
  });
  afterEach(async () => {
    await Promise.all(agents.splice(0).map((agent) => agent.close()));
    harness.jev.reset();
  });
  afterAll(() => harness.jev.close());
  return harness;
}

export const VERIFY = [{ intent: "verify", claims: { c1: "It adds numbers." } }];

/** Answers a `verify` with `verdict`, and its exact twin to match. */
export function verdict(name) {
  return ({ type, options }) =>
    type === "noul" ? Number(name === "holds") : options.find(([key]) => key === name)?.[0];
}

/** Calls every test affected. */
export const allAffected = ({ options }) => ({ choice: options[0][0], p: 0.9 });
