import { spawn } from "node:child_process";
import { once } from "node:events";

/** A display of its own. Pass `env` to whatever should draw on it. */
export async function startDisplay(size = "1400x1000") {
  const child = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [number] = await once(child.stdout, "data");
  return { env: { DISPLAY: `:${String(number).trim()}` }, close: () => child.kill() };
}
