import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CLI } from "../../support/clients.ts";
import { printTable, timing } from "../report.ts";
import { inTurns } from "../timing.ts";

const ROUNDS = 100;
/** What any client must do before it sends its call: start Node, load its sockets and open its output. */
const FLOOR = `require("node:net"); process.stdout.write("{}")`;

/** What a CLI call costs beyond the method's own time, which is the same call's through the library. */
export default async function (bench) {
  const { browser } = await bench.jevtab();
  await browser.jev.open({ url: (await bench.site("sqlite")).url("/index.html") });
  // Node reads these certificates at every start, which would flatter the ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, JEVTAB_PROFILE_ID: browser.profileId };
  const node = (...args) => promisify(execFile)(process.execPath, args, { env });
  const rows = [];
  for (const method of ["status", "observe"]) {
    const { bare, floor, cli, own } = await inTurns(
      {
        bare: { run: () => node("-e", "0"), check: ({ stdout }) => assert.equal(stdout, "") },
        floor: { run: () => node("-e", FLOOR), check: ({ stdout }) => assert.equal(stdout, "{}") },
        cli: { run: () => node(CLI, method), check: ({ stdout }) => assert.equal(JSON.parse(stdout).status, "ok") },
        own: { run: () => browser.jev[method](), check: ({ status }) => assert.equal(status, "ok") },
      },
      ROUNDS,
    );
    rows.push({
      Method: method,
      "node -e 0": timing(bare),
      Floor: timing(floor),
      CLI: timing(cli),
      "Own time": timing(own),
    });
    bench.target(
      `CLI ${method} less its own time, against node -e 0`,
      (cli.median - own.median) / bare.median,
      1.5,
      "×",
      floor.median / bare.median,
    );
  }
  printTable(`A CLI call, over ${ROUNDS} rounds`, rows);
}
