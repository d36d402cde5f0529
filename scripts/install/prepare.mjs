import { ensureBuilt } from "../dev/project.mjs";

// npm hands its own settings down to this script. Under `npm install -g` or `npm pack --dry-run`, they would keep the
// build's tools from being installed here.
for (const name of Object.keys(process.env)) {
  if (/^npm_config_(global|location|prefix|dry_run)$/i.test(name)) delete process.env[name];
}
ensureBuilt();
