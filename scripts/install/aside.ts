import { isFolder } from "./apply/disk.ts";
import { Draft } from "./apply/draft.ts";
import { connectedProfiles } from "./connection.ts";
import { addBlock, removeBlock } from "./edit/block.ts";
import { type Agent, isAside } from "./plan/agents.ts";
import { SWITCHED_ON_INSTRUCTIONS } from "./plan/instructions.ts";

/** Adds the block to each account's `AGENTS.md` while Jevtab is ON, and removes it while OFF. */
export async function syncAsideInstructions(agents: Agent[], onHere = false): Promise<void> {
  const accounts = agents.filter((agent) => isAside(agent) && isFolder(agent.folder));
  if (accounts.length === 0) return;
  // An agent can use any profile that is ON, so one profile's OFF says nothing while another is ON.
  const on = onHere || (await connectedProfiles()).some(({ status }) => status?.enabled);
  // A file that cannot be edited must not keep the other accounts from hearing of the switch.
  await Promise.allSettled(
    accounts.map(async ({ instructions = "" }) => {
      const draft = new Draft();
      draft.edit(instructions, on ? (text) => addBlock(text, SWITCHED_ON_INSTRUCTIONS) : removeBlock);
      await draft.commit();
    }),
  );
}
