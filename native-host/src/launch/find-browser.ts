import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import { LAUNCHABLE } from "../../../scripts/install/plan/browsers.ts";

function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}

function usualPlaces(): string[] {
  const { PROGRAMFILES, "PROGRAMFILES(X86)": programFilesX86, LOCALAPPDATA } = process.env;
  const roots = [PROGRAMFILES, programFilesX86, LOCALAPPDATA].filter((root) => root !== undefined);
  return LAUNCHABLE.flatMap(({ commands, app, exe }) => [
    ...commands.flatMap(onPath),
    `/Applications/${app}.app/Contents/MacOS/${app}`,
    ...roots.map((root) => join(root, exe)),
  ]);
}

/** The executable that `JEVTAB_BROWSER` names, or else the first Chromium browser that is installed. */
export function findBrowser(): string {
  const named = process.env.JEVTAB_BROWSER;
  const found = (named ? [named, ...onPath(named)] : usualPlaces()).find((path) => existsSync(path));
  if (found) return found;
  throw new JevtabError(
    "launch_failed",
    named ? `JEVTAB_BROWSER names ${named}, which does not exist.` : "No Chromium browser was found.",
  );
}
