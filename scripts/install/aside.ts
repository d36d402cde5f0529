import { Client } from "../../native-host/src/client/client.ts";
import { liveHosts } from "../../native-host/src/client/hosts.ts";
import { isFolder } from "./apply/disk.ts";
import { Draft } from "./apply/draft.ts";
import { addBlock, removeBlock } from "./edit/block.ts";
import { type Agent, isAside } from "./plan/agents.ts";
import { SWITCHED_ON_INSTRUCTIONS } from "./plan/instructions.ts";

const STATUS_WITHIN_MS = 3000;

/** An agent can use any profile that is ON, so one profile's OFF says nothing while another is ON. */
async function isOnElsewhere(): Promise<boolean> {
  const client = new Client({ via: "cli" });
  const signal = AbortSignal.timeout(STATUS_WITHIN_MS);
  const others = (await liveHosts()).filter(
    ({ pid, profile_id }) => pid !== process.pid && !/^launch-/.test(profile_id),
  );
  const answers = await Promise.allSettled(
    others.map(({ profile_id }) => client.call("status", { profile_id }, { signal })),
  );
  client.close();
  return answers.some((answer) => answer.status === "fulfilled" && answer.value.enabled);
}

/** Adds the block to each account's `AGENTS.md` while Jevtab is ON, and removes it while OFF. */
export async function syncAsideInstructions(agents: Agent[], onHere = false): Promise<void> {
  const accounts = agents.filter((agent) => isAside(agent) && isFolder(agent.folder));
  if (accounts.length === 0) return;
  const on = onHere || (await isOnElsewhere());
  // A file that cannot be edited must not keep the other accounts from hearing of the switch.
  await Promise.allSettled(
    accounts.map(async ({ instructions = "" }) => {
      const draft = new Draft();
      draft.edit(instructions, on ? (text) => addBlock(text, SWITCHED_ON_INSTRUCTIONS) : removeBlock);
      await draft.commit();
    }),
  );
}
