import manifest from "../../../../package.json" with { type: "json" };

/** The release that this code belongs to. The extension and the host must be of the same one. */
export const VERSION: string = manifest.version;
