// Evaluated in the extension's worker. It records what Jevtab's content script asks the browser about a page, and times
// the browser's answers to each distinct question, with none of Jevtab's code between them.

/** Runs in the content script's world, before the content script. */
function installRecorder() {
  if (globalThis.recorder) return;
  const asked = new Map();
  const tapes = {};
  let tape = [];

  const recorded = (ask) =>
    function (...given) {
      const key = given.length > 1 ? given.join() : given[0];
      const byKey = asked.get(ask) ?? new Map();
      const subjects = byKey.get(key) ?? new Set();
      asked.set(ask, byKey.set(key, subjects));
      if (!subjects.has(this)) tape.push(ask, this, given);
      subjects.add(this);
      return ask.apply(this, given);
    };
  for (const { prototype } of [Node, CharacterData, Element, HTMLElement, HTMLAnchorElement, Document]) {
    for (const [name, { get, value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (get) Object.defineProperty(prototype, name, { get: recorded(get) });
      else if (typeof value === "function" && name !== "constructor") prototype[name] = recorded(value);
    }
  }
  chrome.dom.openOrClosedShadowRoot = recorded(chrome.dom.openOrClosedShadowRoot);

  // One range serves for every text, so its question is about the text that it lies over.
  const range = new Range();
  for (const name of ["getBoundingClientRect", "getClientRects"]) {
    const measure = range[name];
    const measureText = recorded(function (start, end) {
      range.setStart(this, start);
      range.setEnd(this, end);
      return measure.call(range);
    });
    Range.prototype[name] = function () {
      return measureText.call(this.startContainer, this.startOffset, this.endOffset);
    };
  }

  const styleOf = getComputedStyle;
  const readStyle = recorded(function (name) {
    return this[name] ?? "";
  });
  const readPseudo = recorded(function (name, pseudo) {
    return styleOf(this, pseudo)[name];
  });
  globalThis.getComputedStyle = (element, pseudo) => {
    const style = styleOf(element, pseudo);
    const read = (name) => (pseudo ? readPseudo.call(element, name, pseudo) : readStyle.call(style, name));
    return new Proxy(style, { get: (_, name) => (name === "getPropertyValue" ? read : read(name)) });
  };

  globalThis.recorder = {
    /** Keeps the questions since the last call under a name. */
    keep(name) {
      [tapes[name], tape] = [tape, []];
      asked.clear();
      return tapes[name].length / 3;
    },
    replayMs(name) {
      const [kept, start] = [tapes[name], performance.now()];
      for (let place = 0; place < kept.length; place += 3) kept[place].apply(kept[place + 1], kept[place + 2]);
      return performance.now() - start;
    },
  };
}

{
  const { executeScript } = chrome.scripting;
  chrome.scripting.executeScript = async (injection) => {
    await executeScript({ ...injection, files: undefined, func: installRecorder });
    return executeScript(injection);
  };
  const ask = async (...args) => {
    const tabId = (await chrome.tabs.query({ url: "http://*/*" }))[0].id;
    const func = (call, name) => recorder[call](name);
    return (await executeScript({ target: { tabId }, func, args }))[0].result;
  };
  globalThis.recording = { keep: (name) => ask("keep", name), replayMs: (name) => ask("replayMs", name) };
}
