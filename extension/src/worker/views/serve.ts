/** Serves the extension's own pages: the popup, the panel and the approval window. */
export function serveViews(): void {}
