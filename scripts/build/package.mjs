import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { thirdPartyLicences } from "./licences.mjs";

/** Adds what the package ships beside its code. */
export async function buildPackage() {
  cpSync("scripts/install/skill", "dist/skill", { recursive: true });
  cpSync("LICENSE", "dist/LICENSE");
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", thirdPartyLicences());
  // The types come last, because their age tells whether a build is whole and current.
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "native-host/tsconfig.types.json"], {
    stdio: "inherit",
  });
}
