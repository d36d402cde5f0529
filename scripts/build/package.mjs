import { execFileSync } from "node:child_process";

/** Adds what the package ships beside its code. */
export async function buildPackage() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "native-host/tsconfig.types.json"], {
    stdio: "inherit",
  });
}
