import { click, firstOffered } from "./stand-in.ts";

/**
 * Seven routes through real documentation, each from its site's index page. `links` are the right links, the one
 * nearest the goal first.
 */
export const ROUTES = [
  {
    site: "python",
    goal: "Open the tutorial's chapter on control flow",
    path: "/tutorial/controlflow.html",
    links: ["4. More Control Flow Tools", "Tutorial"],
  },
  {
    site: "sqlite",
    goal: "Open the SQL syntax page for the SELECT statement",
    path: "/lang_select.html",
    links: ["SELECT", "SQL Syntax"],
  },
  {
    site: "postgresql",
    goal: "Open the tutorial's chapter on the SQL language",
    path: "/tutorial-sql.html",
    links: ["2. The SQL Language", "I. Tutorial"],
  },
  { site: "git", goal: "Open the git-rebase manual page", path: "/git-rebase.html", links: ["git-rebase(1)"] },
  { site: "node", goal: "Open the file system documentation", path: "/fs.html", links: ["File system"] },
  {
    site: "django",
    goal: "Open the first part of the tutorial on writing your first Django app",
    path: "/intro/tutorial01.html",
    links: ["Part 1: Requests and responses"],
  },
  { site: "flask", goal: "Open the quickstart guide", path: "/quickstart.html", links: ["Quickstart"] },
];

/** Has the stand-in pick the right link whenever it is offered. */
export const routeScript = ({ links }) => firstOffered(...links.map((label) => click(label)));
