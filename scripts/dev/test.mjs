import { ensureBuilt, runBin } from "./project.mjs";
import { BROWSER, ensureSystem, TEST_TOOLS } from "./system.mjs";

ensureSystem([BROWSER, ...TEST_TOOLS]);
ensureBuilt();
runBin("vitest/vitest.mjs", ["run", "--config", "tests/vitest.config.ts", ...process.argv.slice(2)]);
