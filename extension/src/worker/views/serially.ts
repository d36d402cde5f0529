/** Makes `work` run once at a time. Any number of calls during a run yield one more run after it. */
export function serially(work: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    last = last
      .then(() => {
        waiting = false;
        return work();
      })
      .catch(console.error);
  };
}
