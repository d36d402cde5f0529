import { build } from "esbuild";
import { NODE_BUNDLE } from "./node-bundle.mjs";

/** The host and the library. Bundled apart from the MCP server, they carry only the parts of zod that they use. */
export function buildHost() {
  return build({
    ...NODE_BUNDLE,
    entryPoints: { host: "native-host/src/host/index.ts", index: "native-host/src/index.ts" },
    // Bundled CommonJS libraries require Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  });
}
