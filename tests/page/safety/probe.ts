import { factsOf } from "../../../extension/src/content/risk/facts.ts";
import { judgeInput } from "../../../extension/src/worker/policy/rules.ts";

// The content script's facts and the worker's rules in one bundle, to judge thousands of controls without working any.

/** Why a click on an element, or a key pressed there, would wait for the user. */
globalThis.reasonFor = (element, key) => {
  const gesture = key ? { kind: "key", key } : { kind: "click" };
  if (key) element.focus();
  return judgeInput(gesture, factsOf(element, gesture))?.reason;
};

// Only an extension has this call. These pages have no closed shadow root.
globalThis.chrome.dom = { openOrClosedShadowRoot: (element) => element.shadowRoot };
