const page = (title, body) => `<!doctype html><title>${title} – Fern &amp; Field</title>
<nav><a href="/">Home</a> <a href="/orders">Your orders</a> <a href="/returns">Returns and refunds</a>
<a href="/help">Help with orders</a> <input type="search" aria-label="Search the shop"></nav>
<main><h1>${title}</h1>${body}</main>
<button style="position: fixed; left: -500px">Close menu</button>
<button style="visibility: hidden">Accept cookies</button>`;

/** The routes of a small shop, in which the pages are pictured and checked. */
export const SHOP = {
  "/": page("Welcome", "<p>Plants, pots and tools.</p>"),
  "/orders": page(
    "Your orders",
    `<ul><li>Copper watering can <a href="/track">Track parcel</a></li>
     <li>Three terracotta pots <a href="/invoice">Download invoice</a></li></ul>
     <label><input type="checkbox" checked> Show delivered orders</label>`,
  ),
  "/track": page("Parcel tracking", "<p>Out for delivery.</p>"),
  "/checkout": page("Checkout", `<form><p>Copper watering can, $48.00</p><button>Place order</button></form>`),
};
