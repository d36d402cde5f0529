import { once } from "node:events";
import { createServer } from "node:http";

// A small shop for the demo. Like a real one, it has twins, a closed drawer and a form.

const TEAS = [
  ["Jasmine Pearl", "green"],
  ["Sencha", "green"],
  ["Assam", "black"],
  ["Earl Grey", "black"],
];

const STYLE = `
  body { font: 16px/1.5 system-ui, sans-serif; margin: 0; color: #1d2a24; background: #f7f6f1 }
  header { display: flex; gap: 24px; padding: 16px 32px; background: #1d4d3a; color: white }
  header a { color: inherit } main { max-width: 640px; margin: 32px auto }
  li { display: flex; align-items: center; justify-content: space-between; margin: 8px 0; padding: 12px 16px; background: white }
  ul { padding: 0 } h2 { margin: 0; font-size: 18px } input, button { font: inherit; padding: 6px 12px }
  aside { position: fixed; top: 0; right: 0; transform: translateX(100%) }`;

const asText = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function teaList(search) {
  const rows = TEAS.filter((tea) => tea.join(" ").toLowerCase().includes(search.toLowerCase())).map(
    ([name, kind]) =>
      `<li><h2>${name}</h2> ${kind} tea <a href="/basket?tea=${encodeURIComponent(name)}">Add to basket</a></li>`,
  );
  return `<h1>Teas</h1>
    <form><label>Search <input name="search" value="${asText(search)}"></label> <button>Find</button></form>
    <ul>${rows.join("")}</ul>`;
}

const PAGES = {
  "/": () => "<h1>Welcome</h1><p>This shop sells nothing. It is here to show Jevtab at work.</p>",
  "/teas": (query) => teaList(query.get("search") ?? ""),
  "/basket": (query) =>
    `<h1>Basket</h1><p>${query.has("tea") ? `${asText(query.get("tea"))} is in your basket.` : "It is empty."}</p>`,
};

export const DEMO_RUN = {
  goal: 'Open Teas, then type "green" into Search, then click Find, then click Add to basket for Sencha',
  completion_text: "Sencha is in your basket",
};

/** Serves the shop on loopback until the process ends, and gives its URL. */
export async function serveShop() {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://shop");
    const main = PAGES[pathname]?.(searchParams);
    response.writeHead(main ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    response.end(`<!doctype html><html lang="en"><title>Demo shop</title><style>${STYLE}</style>
      <header><b>Demo shop</b><a href="/teas">Teas</a><a href="/basket">Basket</a></header>
      <aside><a href="/">Teas</a></aside><main>${main ?? "Not found"}</main>`);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}
