import { existsSync } from "node:fs";
import { VERSION } from "../../../packages/core/src/protocol/version.ts";
import { OLDEST_NODE } from "../../../scripts/install/plan/launcher.ts";
import { describeKey } from "../credentials/key.ts";
import { KEYCHAIN_NAME, readSecret } from "../credentials/keychain.ts";
import { ownModel } from "../jev/model.ts";
import { ping } from "../jev/ping.ts";
import { builtPath } from "../store/built.ts";
import { type Finding, failed, passed } from "./check.ts";

// What this process needs to ask Jev a question. No browser has a part in it.

const PACKAGE_PARTS = ["host.js", "extension/manifest.json", "skill/SKILL.md"];

export function runtime(): Finding {
  const detail = `Node ${process.versions.node} on ${process.platform} ${process.arch}`;
  if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) return passed(detail);
  return failed("old_node", detail, `Install Node ${OLDEST_NODE} or later.`);
}

export function install(): Finding {
  const missing = PACKAGE_PARTS.filter((part) => !existsSync(builtPath(part)));
  if (missing.length === 0) return passed(`Jevtab ${VERSION} in ${builtPath()}`);
  return failed("incomplete_package", `${builtPath()} lacks ${missing.join(", ")}.`, "Install the package again.");
}

export async function credentials(): Promise<Finding> {
  const { source, length, endpoint } = await describeKey({ dotenv: true });
  return passed(`source: ${source}, length: ${length}, endpoint: ${endpoint}`);
}

export async function model(): Promise<Finding> {
  const answer = await ping(ownModel());
  return passed(`${answer.model} answered PONG in ${Math.round(answer.ms)} ms`);
}

export async function keychain(): Promise<Finding> {
  // An account that does not exist makes the keychain answer without unlocking anything.
  await readSecret("doctor");
  return passed(`${KEYCHAIN_NAME} answers`);
}
