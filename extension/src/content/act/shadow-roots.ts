import { shadowOf } from "../dom/tree.ts";

/** Asking for a closed root costs microseconds, so past this many elements only custom elements are asked. */
const ASKED_IN_FULL = 5000;

/** The shadow roots at any depth below a node. */
export function shadowRootsIn(top: Node): ShadowRoot[] {
  const roots: ShadowRoot[] = [];
  const trees = [top];
  let count = 0;
  for (const tree of trees) {
    const walker = document.createTreeWalker(tree, NodeFilter.SHOW_ELEMENT);
    for (let node: Node | null = tree; node; node = walker.nextNode()) {
      if (!(node instanceof HTMLElement) || node instanceof HTMLFormElement) continue;
      const root = ++count < ASKED_IN_FULL || node.localName.includes("-") ? shadowOf(node) : node.shadowRoot;
      if (!root) continue;
      roots.push(root);
      trees.push(root);
    }
  }
  return roots;
}
