import fc from "fast-check";
import { srcdoc } from "./harness.ts";

// A page is a grid of cells. Each cell is a control inside a random nest of wrappers, and what each wrapper does to its
// content is known, so the control can be named for where it belongs.

const SIZE = "width: 190px; height: 90px";
const div = (style) => (html) => `<div style="${style}">${html}</div>`;

const WRAPPERS = {
  Yes: [
    div(""),
    div("display: contents"),
    div("position: relative; z-index: 0"),
    div("transform: scale(0.9); transform-origin: 0 0"),
    div(`${SIZE}; overflow: hidden`),
    div("opacity: 0.5"),
    (html) => `<div><template shadowrootmode="open">${html}</template></div>`,
    (html) => `<div><template shadowrootmode="closed">${html}</template></div>`,
    (html) =>
      `<x-slot style="display: block"><template shadowrootmode="closed"><div><slot></slot></div></template>${html}</x-slot>`,
    (html) =>
      `<iframe style="${SIZE}; border: 0; display: block" scrolling="no" ${srcdoc(`<body style="margin: 0">${html}`)}></iframe>`,
    (html) =>
      `<div style="position: relative">${html}<div style="position: absolute; inset: 0; pointer-events: none"></div></div>`,
  ],
  Away: [(html) => `<div style="${SIZE}; overflow: hidden auto"><div style="height: 400px"></div>${html}</div>`],
  No: [
    div("display: none"),
    div("visibility: hidden"),
    div("opacity: 0"),
    div("height: 0; overflow: hidden"),
    div("position: relative; left: -5000px"),
    div("transform: translateY(-5000px)"),
    div("clip-path: inset(50%)"),
    (html) => `<div inert>${html}</div>`,
    (html) => `<details><summary hidden></summary>${html}</details>`,
    (html) =>
      `<div style="position: relative"><div style="isolation: isolate">${html}</div><div style="position: absolute; inset: 0; z-index: 1"></div></div>`,
    (html) => `<div><template shadowrootmode="closed"><p></p></template>${html}</div>`,
  ],
};

const CONTROLS = [
  (label) => `<button>${label}</button>`,
  (label) => `<a href="/">${label}</a>`,
  (label) => `<input size="8" aria-label="${label}">`,
  (label) => `<select aria-label="${label}"><option>One</select>`,
  (label) => `<div role="switch">${label}</div>`,
  (label) => `<label><input type="checkbox" hidden>${label}</label>`,
  (label) => `<span onclick="void 0">${label}</span>`,
];

const wrapperOf = (kind, weight) => ({
  weight,
  arbitrary: fc.constantFrom(...WRAPPERS[kind].map((wrap) => ({ kind, wrap }))),
});
const cell = fc.record({
  control: fc.constantFrom(...CONTROLS),
  wrappers: fc.array(fc.oneof(wrapperOf("Yes", 10), wrapperOf("Away", 1), wrapperOf("No", 2)), {
    minLength: 1,
    maxLength: 5,
  }),
});

export function nestedPage(seed) {
  const cells = fc.sample(cell, { seed, numRuns: 24, unbiased: true }).map(({ control, wrappers }, place) => {
    const kind = ["No", "Away"].find((one) => wrappers.some((wrapper) => wrapper.kind === one)) ?? "Yes";
    return div(SIZE)(wrappers.reduce((html, { wrap }) => wrap(html), control(`${kind} ${place}`)));
  });
  return div("display: grid; grid-template-columns: repeat(6, 200px); gap: 4px")(cells.join(""));
}
