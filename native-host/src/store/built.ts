import { fileURLToPath } from "node:url";

/** A path in the built package: `host.js`, `extension`. The build puts every chunk in that one folder. */
export function builtPath(name = "."): string {
  return fileURLToPath(new URL(name, import.meta.url));
}
