import { join } from "node:path";
import { debianPackages, npmFiles } from "./downloads.ts";
import { serveSite } from "./site.ts";

const SPHINX = ["libjs-sphinxdoc", "libjs-jquery", "libjs-underscore"];
const debianDocs =
  (path, ...names) =>
  () =>
    join(debianPackages(...names), "usr/share/doc", path);

/** Real sites that render offline. Each gives the folder that holds its `index.html`. */
export const REAL_SITES = {
  sqlite: debianDocs("sqlite3", "sqlite3-doc"),
  python: debianDocs("python3.11/html", "python3.11-doc", ...SPHINX),
  postgresql: debianDocs("postgresql-doc-15/html", "postgresql-doc-15"),
  git: debianDocs("git-doc", "git-doc"),
  node: debianDocs("nodejs/api", "nodejs-doc"),
  django: debianDocs("python-django-doc/html", "python-django-doc", ...SPHINX),
  flask: debianDocs("python-flask-doc/html", "python-flask-doc", ...SPHINX),
  tabler: () => join(npmFiles("@tabler/preview@1.2.0"), "dist"),
  todomvc: () => npmFiles("todomvc@0.1.1"),
};

/** Pages name fonts, scripts and pictures on the web. This keeps the browser from asking for them. */
const LOOPBACK_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

/** Serves a real site on loopback, and fetches it first if the cache lacks it. */
export function realSite(name, routes = {}) {
  return serveSite(routes, { root: REAL_SITES[name](), headers: { "content-security-policy": LOOPBACK_ONLY } });
}

/** The pages that the observation targets are set on, from 200 elements to 120,000. */
export const BASELINE_PAGES = [
  ["sqlite", "/index.html"],
  ["tabler", "/sign-in.html"],
  ["tabler", "/form-elements.html"],
  ["tabler", "/index.html"],
  ["python", "/library/functions.html"],
  ["python", "/library/stdtypes.html"],
  ["python", "/genindex-all.html"],
  ["node", "/all.html"],
];
