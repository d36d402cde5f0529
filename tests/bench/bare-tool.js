// The bench's floor, evaluated in the extension's worker. It asks the browser only what a right table cannot do without.
// It has no contexts, states, redaction, frames, shadow roots, approval rules or validation, its names are plain text,
// and it loses a fixed box whose parent is off screen.

/** Lists the controls and the text in view, or with `whole` every control. It runs in the page. */
function bareScan(whole) {
  const CONTROL = "a[href], button, input, select, textarea, summary, [role=button], [role=tab], [role=menuitem]";
  const [width, height, range, lines] = [innerWidth, innerHeight, new Range(), []];
  const touches = (box) => box.bottom >= 0 && box.top <= height && box.right >= 0 && box.left <= width;
  const reaches = (element, box) =>
    element.contains(document.elementFromPoint(box.x + box.width / 2, Math.min(box.y + box.height / 2, height - 1)));
  const generated = (element, pseudo) => /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? "";
  Object.assign(window, { listed: [], inView: [] });

  function list(element) {
    const role = element.href ? "link" : element.localName === "input" ? element.type : "button";
    const named = element.labels?.[0] ?? element;
    const name = generated(named, "::before") + named.textContent + generated(named, "::after");
    lines.push(`${window.listed.push(element)} ${role} "${name.trim().replace(/\s+/g, " ")}" ${element.href ?? ""}`);
  }
  /** `block` is the nearest box round an element that is not a part of a line. One hit test serves all its text. */
  function visit(element, { near, pointing, enclosed, inControl, block }) {
    if (!element.checkVisibility()) return;
    const { cursor, display } = getComputedStyle(element);
    const control = element.matches(CONTROL) || (cursor === "pointer" && !pointing);
    const box = (near || control) && element.getBoundingClientRect();
    const shows = box && touches(box);
    if (!shows && !whole) return;
    const own = {
      near: shows,
      pointing: cursor === "pointer",
      enclosed: shows && box.top >= 0 && box.bottom <= height,
      inControl: inControl || control,
      block: display === "inline" ? block : { element },
    };
    if (own.enclosed && !enclosed) window.inView.push(element);
    const painted = control && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (painted && (!shows || reaches(element, box))) list(element);
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child instanceof Element) visit(child, own);
      else if (shows && !own.inControl && child instanceof Text && child.data.trim()) {
        range.selectNode(child);
        const textBox = range.getBoundingClientRect();
        if (!touches(textBox)) continue;
        own.block.uncovered ??= reaches(own.block.element, textBox);
        if (own.block.uncovered) lines.push(child.data);
      }
    }
  }
  visit(document.body, { near: true });
  return lines.join("\n");
}

function pointOf(number) {
  const target = window.listed[number - 1];
  target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = target.getClientRects()[0];
  return { x: x + width / 2, y: y + height / 2, leaves: Boolean(target.href) };
}

globalThis.bareTool = {
  /** Works in the first tab whose address starts so. Jevtab may have attached to it already. */
  async choose(start) {
    this.tabId = (await chrome.tabs.query({})).find(({ url }) => url.startsWith(start)).id;
    await chrome.debugger.attach({ tabId: this.tabId }, "1.3").catch(() => {});
  },
  send(method, params) {
    return chrome.debugger.sendCommand({ tabId: this.tabId }, method, params);
  },
  async evaluate(expression) {
    return (await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value;
  },
  async loading(work) {
    const { promise, resolve } = Promise.withResolvers();
    chrome.webNavigation.onCompleted.addListener(resolve);
    await Promise.all([promise, work]);
    chrome.webNavigation.onCompleted.removeListener(resolve);
  },
  open(url) {
    return this.loading(this.send("Page.navigate", { url }));
  },
  look(whole) {
    return this.evaluate(`(window.bareScan ??= ${bareScan})(${whole})`);
  },
  /** A click, then the next page or else the timers that the click has set, then a look with its listeners. */
  async step(number) {
    const { leaves, ...point } = await this.evaluate(`(${pointOf})(${number})`);
    const press = { button: "left", clickCount: 1 };
    const events = [{ type: "mouseMoved" }, { type: "mousePressed", ...press }, { type: "mouseReleased", ...press }];
    const click = Promise.all(events.map((event) => this.send("Input.dispatchMouseEvent", { ...event, ...point })));
    await (leaves ? this.loading(click) : click.then(() => this.evaluate("new Promise((done) => setTimeout(done))")));
    const listing = this.send("Runtime.evaluate", { expression: "document" }).then(({ result }) =>
      this.listenersIn(result),
    );
    return (await Promise.all([listing, this.look(false)]))[1];
  },
  listenersIn({ objectId }) {
    return this.send("DOMDebugger.getEventListeners", { objectId, depth: -1 });
  },
  /**
   * How long the debugger takes to list the listeners of the whole document, or of the last look's parts in view if that
   * is quicker. Nothing else finds a control that only a script makes one.
   */
  async listenersMs(whole) {
    const time = async (expressions) => {
      const handles = await Promise.all(expressions.map((expression) => this.send("Runtime.evaluate", { expression })));
      const start = performance.now();
      await Promise.all(handles.map(({ result }) => this.listenersIn(result)));
      return performance.now() - start;
    };
    const all = await time(["document"]);
    if (whole) return all;
    const parts = Array.from({ length: await this.evaluate("inView.length") }, (_, place) => `inView[${place}]`);
    return Math.min(all, await time(parts));
  },
};
