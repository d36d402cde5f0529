import { ensureBuilt, runBin } from "./project.mjs";
import { BROWSER, ensureSystem } from "./system.mjs";

// Runs a TypeScript script against a current build.
ensureSystem([BROWSER]);
ensureBuilt();
runBin("tsx/dist/cli.mjs", process.argv.slice(2));
