import { serveSite } from "../support/site.ts";

export const BUTTONS = 40;

// The report is synchronous, so a click whose handler has finished is counted even if the tab dies the next moment.
const PAGE = `<!doctype html><title>Soak</title><p id="last">Nothing yet.</p>
${Array.from({ length: BUTTONS }, (_, number) => `<button value="${number}">Item ${number}</button>`).join(" ")}
<script>
  let began;
  addEventListener("pointerdown", (event) => { began = performance.timeOrigin + event.timeStamp; });
  addEventListener("click", ({ target }) => {
    if (!target.value) return;
    const report = new XMLHttpRequest();
    report.open("POST", "/clicked" + location.search + "&button=" + target.value + "&began=" + (began ?? Date.now()), false);
    report.send();
    last.textContent = "Pressed item " + target.value + ".";
  });
</script>`;

/** A page of buttons at `/?agent=NAME`, which tells `onClick({agent, button, began})` of every click that it gets. */
export function serveCountingPage(onClick) {
  return serveSite({
    "/": PAGE,
    "/clicked"(request, response) {
      const query = new URL(request.url, "http://site").searchParams;
      onClick({ agent: query.get("agent"), button: Number(query.get("button")), began: Number(query.get("began")) });
      response.end();
    },
  });
}
