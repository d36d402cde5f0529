import { setFlagsFromString } from "node:v8";

/**
 * undici's HTTP parser is WebAssembly. Optimising it takes 35 MB and 100 ms, which a process waits for before it exits,
 * and Jev's replies are small. The setting holds for the whole process, so the library leaves it alone.
 */
export function leaveWasmUnoptimised(): void {
  setFlagsFromString("--liftoff-only");
}
