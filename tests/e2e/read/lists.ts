// Pages with long lists, for the tests and the benchmark.

/** Every tenth row begins a run of three that look the same. */
export const nameOf = (number) => (number % 10 < 3 ? "Coffee" : `Item ${number}`);
export const names = (count) => Array.from({ length: count }, (_, number) => nameOf(number));

const html = (response, body) =>
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>${body}`);

/** A route that serves a table a page at a time. `row` gives a row's HTML, and `count` may be Infinity. */
export function paginated({
  count,
  size,
  row = (number) => `<tr><td>${nameOf(number)}<td>3.00`,
  from = (page) => page * size,
}) {
  return (request, response) => {
    const page = Number(new URL(request.url, "http://site").searchParams.get("page"));
    const [start, end] = [from(page), Math.min(from(page) + size, count)];
    const rows = Array.from({ length: end - start }, (_, place) => row(start + place));
    const total =
      count < Infinity ? `<p>Showing ${start + 1} to ${end} of ${count.toLocaleString("en-US")} entries</p>` : "";
    const next =
      end < count ? `<a href="?page=${page + 1}">Next ›</a>` : '<span class="disabled"><a href="#">Next ›</a></span>';
    html(response, `<table><thead><tr><th>Name<th>Price<tbody>${rows.join("")}</table>${total}<nav>${next}</nav>`);
  };
}

/** A list that keeps a few elements and moves them. Its rows carry no number or key. With `delay`, they fill in late. */
export function virtualised(count, { delay = 0, name = nameOf } = {}) {
  return `<p>${count} results</p>
  <div id="port" style="height:600px;overflow:auto"><div id="all" style="position:relative;height:${count * 20}px"></div></div>
  <script>
    const nameOf = ${name};
    const pool = Array.from({ length: 44 }, () => all.appendChild(document.createElement("div")));
    function draw(filled) {
      const first = Math.max(0, Math.min(Math.floor(port.scrollTop / 20) - 4, ${count} - pool.length));
      for (let number = first; number < first + pool.length; number++) {
        const row = pool[number % pool.length];
        if (row.number === number) continue;
        row.className = "row";
        row.style.cssText = "position:absolute;height:20px;transform:translateY(" + number * 20 + "px)";
        row.innerHTML = filled ? '<span class="name">' + nameOf(number) + '</span> <span class="price">3.00</span>' : "Loading…";
        row.number = filled ? number : undefined;
      }
    }
    port.onscroll = () => { draw(${!delay}); if (${delay}) setTimeout(draw, ${delay}, true); };
    draw(true);
  </script>`;
}

/** A list that grows by twenty cards, a moment after its button is pressed or its end comes into view. */
export function growing(count, button = undefined) {
  return `<main><div id="feed"></div>${button ? `<button id="more">${button}</button>` : '<div id="more" style="height:4px"></div>'}</main>
  <script>
    const nameOf = ${nameOf};
    let shown = 0;
    function grow() {
      for (const end = Math.min(shown + 20, ${count}); shown < end; shown++) {
        feed.insertAdjacentHTML("beforeend", '<article style="height:60px"><b class="name">' + nameOf(shown) + '</b> <i class="price">3.00</i></article>');
      }
      if (shown === ${count}) more.remove();
    }
    grow();
    if (${!!button}) more.onclick = () => setTimeout(grow, 60);
    else new IntersectionObserver(([entry]) => entry.isIntersecting && setTimeout(grow, 60)).observe(more);
  </script>`;
}
