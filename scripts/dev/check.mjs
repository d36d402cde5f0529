import { checkLayers } from "./layers.mjs";
import { ensureDependencies, runBin } from "./project.mjs";

ensureDependencies();
runBin("@biomejs/biome/bin/biome", ["check", "--error-on-warnings", "."]);
for (const project of ["packages/core", "extension", "native-host"]) runBin("typescript/bin/tsc", ["-p", project]);
checkLayers();
