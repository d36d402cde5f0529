import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";

const ON_PATH = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "brave-browser",
  "microsoft-edge",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Brave Browser", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}

function usualPlaces(): string[] {
  const { PROGRAMFILES, "PROGRAMFILES(X86)": programFilesX86, LOCALAPPDATA } = process.env;
  const roots = [PROGRAMFILES, programFilesX86, LOCALAPPDATA].filter((root) => root !== undefined);
  return [
    ...ON_PATH.flatMap(onPath),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_PROGRAMS.flatMap((program) => roots.map((root) => join(root, program))),
  ];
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
