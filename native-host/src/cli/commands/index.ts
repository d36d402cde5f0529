import type { Command } from "commander";
import { addDoctor } from "./doctor.ts";
import { addEval } from "./eval.ts";
import { addKey } from "./key.ts";
import { addLaunch } from "./launch.ts";
import { addMcp } from "./mcp.ts";
import { addSecret } from "./secret.ts";
import { addSetup } from "./setup.ts";

/** Adds the commands that are not in the method table. Each imports its work only when it is called. */
export function addPeopleCommands(program: Command): void {
  for (const add of [addSetup, addLaunch, addDoctor, addKey, addSecret, addEval, addMcp]) add(program);
}
