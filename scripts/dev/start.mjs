import { ensureBuilt } from "./project.mjs";
import { BROWSER, ensureSystem } from "./system.mjs";

ensureSystem([BROWSER]);
ensureBuilt();
await import("../demo/demo.mjs");
