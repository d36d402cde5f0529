function quantile(sorted, share) {
  const place = (sorted.length - 1) * share;
  const low = Math.floor(place);
  return sorted[low] + (sorted[Math.ceil(place)] - sorted[low]) * (place - low);
}

/** The median and the quartiles of some samples. */
export function summarise(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return { median: quantile(sorted, 0.5), low: quantile(sorted, 0.25), high: quantile(sorted, 0.75) };
}

/**
 * Times entrants in turns, so that the machine's mood falls on all alike. An entrant is `{before?, run, check}`: only
 * `run` is timed, and `check(result, round)` throws if the result is wrong. The first round is reported apart, as
 * `cold`. Gives each entrant's `{cold, median, low, high, bytes}`, or `{failed}`.
 */
export async function inTurns(entrants, rounds) {
  const records = Object.entries(entrants).map(([name, entrant]) => ({ name, entrant, samples: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const record of records.filter(({ failed }) => !failed)) {
      try {
        const prepared = await record.entrant.before?.(round);
        const start = performance.now();
        const result = await record.entrant.run(prepared, round);
        record.samples.push(performance.now() - start);
        await record.entrant.check(result, round);
        record.bytes = Buffer.byteLength(
          typeof result === "string" ? result : (result?.stdout ?? JSON.stringify(result ?? "")),
        );
      } catch (error) {
        record.failed = error.message.slice(0, 300);
        console.error(`${record.name} failed: ${record.failed}`);
      }
    }
  }
  return Object.fromEntries(
    records.map(({ name, failed, bytes, samples: [cold, ...warm] }) => [
      name,
      failed ? { failed } : { cold, bytes, ...summarise(warm) },
    ]),
  );
}
