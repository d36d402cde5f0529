import { afterAll, afterEach, expect, test, vi } from "vitest";
import { keepWarm } from "../../../native-host/src/jev/http.ts";
import { startStandIn } from "../../support/stand-in.ts";

// What is held open while nothing uses it. The clock moves only when a test moves it.

const SECOND = 1000;
const jev = await startStandIn();
afterAll(jev.close);
afterEach(() => vi.useRealTimers());

test("the connection to Jev is kept warm for 600 seconds, and then left alone", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const beats = [];
  const start = performance.now();
  keepWarm(async () => {
    beats.push((performance.now() - start) / SECOND);
    return { endpoint: `${jev.url}/v1/systemone`, key: jev.key };
  });
  vi.advanceTimersByTime(3600 * SECOND);
  expect(beats).toEqual(Array.from({ length: 14 }, (_, beat) => 45 * beat));
  vi.useRealTimers();
  await expect.poll(() => jev.gets.length).toBe(14);
});
