import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { buildCli } from "./cli.mjs";
import { buildExtension } from "./extension.mjs";
import { buildHost } from "./host.mjs";
import { buildPackage } from "./package.mjs";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
await rm("dist", { recursive: true, force: true });
await Promise.all([buildHost(), buildCli(), buildExtension()]);
await buildPackage();
