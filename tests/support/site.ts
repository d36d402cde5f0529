import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};

function serveFile(root, path, response) {
  const file = root && join(root, path.endsWith("/") ? `${path}index.html` : path);
  if (!file?.startsWith(root) || !statSync(file, { throwIfNoEntry: false })?.isFile()) {
    response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    return;
  }
  response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
  createReadStream(file).pipe(response);
}

/**
 * A site on loopback, with an origin of its own. A route is HTML or a request handler; other paths come from the
 * folder `root`. `host: "localhost"` makes it cross-site to the others, so that its frames get their own process.
 */
export async function serveSite(routes = {}, { root = undefined, host = "127.0.0.1", headers = {} } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://site").pathname);
    const route = routes[path];
    requests.push(request.url);
    response.setHeaders(new Map(Object.entries(headers)));
    if (typeof route === "function") route(request, response);
    else if (route === undefined) serveFile(root, path, response);
    else response.writeHead(200, { "content-type": TYPES[".html"] }).end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://${host}:${server.address().port}`;
  let added = 0;
  return {
    origin,
    routes,
    requests,
    url: (path = "/") => origin + path,
    /** Adds a page, and gives its URL. */
    page(html) {
      const path = `/page-${++added}.html`;
      routes[path] = `<!doctype html>${html}`;
      return origin + path;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
