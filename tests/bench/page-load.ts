/** An expression for how long a page took to load, by its own clock. */
export const PAGE_LOAD_MS = `performance.getEntriesByType("navigation")[0].loadEventEnd`;
