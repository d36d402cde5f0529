// What Chromium itself says of a page, over the DevTools protocol. Nothing in this folder imports the product's source.

const STYLES = ["cursor", "opacity", "visibility", "overflow-x", "overflow-y"];

/** The nodes of one document and of its frames, as a tree. Boxes are in pixels of the top viewport. */
function treeOf(snapshot, index, owner, all) {
  const { nodes, layout, textBoxes, scrollOffsetX, scrollOffsetY, frameId } = snapshot.documents[index];
  const string = (place) => snapshot.strings[place] ?? "";
  const [originX, originY] = owner?.boxes[0] ?? [0, 0];
  const [borderX, borderY] = owner?.client ?? [0, 0];
  const placed = ([x, y, ...size]) => [
    x - scrollOffsetX + originX + borderX,
    y - scrollOffsetY + originY + borderY,
    ...size,
  ];
  const list = nodes.backendNodeId.map((id, place) => ({
    id,
    name: string(nodes.nodeName[place]).toLowerCase(),
    value: string(nodes.nodeValue[place]),
    attributes: Object.fromEntries(
      nodes.attributes[place].flatMap((name, at, pairs) => (at % 2 ? [] : [[string(name), string(pairs[at + 1])]])),
    ),
    frame: string(frameId),
    children: [],
    boxes: [],
    events: [],
  }));
  for (const [place, node] of list.entries()) {
    node.parent = list[nodes.parentIndex[place]] ?? owner;
    node.parent?.children.push(node);
    all.set(node.id, node);
  }
  for (const [at, place] of layout.nodeIndex.entries()) {
    const node = list[place];
    node.style = Object.fromEntries(STYLES.map((name, one) => [name, string(layout.styles[at][one])]));
    [node.client, node.scroll] = [layout.clientRects[at], layout.scrollRects[at]];
    if (node.name !== "#text") node.boxes.push(placed(layout.bounds[at]));
  }
  for (const [at, place] of textBoxes.layoutIndex.entries()) {
    list[layout.nodeIndex[place]].boxes.push(placed(textBoxes.bounds[at]));
  }
  for (const [at, place] of nodes.contentDocumentIndex.index.entries()) {
    treeOf(snapshot, nodes.contentDocumentIndex.value[at], list[place], all);
  }
}

export function* ancestry(node) {
  for (let one = node; one; one = one.parent) yield one;
}

export function* subtree(node) {
  yield node;
  for (const child of node.children) yield* subtree(child);
}

/** Every node by its id, with its layout, its accessibility node and the events that it listens for, and a hit test. */
export async function pageFacts(session) {
  const [snapshot, { result }, { cssVisualViewport: view }] = await Promise.all([
    session.send("DOMSnapshot.captureSnapshot", { computedStyles: STYLES, includeDOMRects: true }),
    session.send("Runtime.evaluate", { expression: "document" }),
    session.send("Page.getLayoutMetrics"),
  ]);
  const nodes = new Map();
  treeOf(snapshot, 0, undefined, nodes);
  const { listeners } = await session.send("DOMDebugger.getEventListeners", {
    objectId: result.objectId,
    depth: -1,
    pierce: true,
  });
  for (const { backendNodeId, type } of listeners) nodes.get(backendNodeId)?.events.push(type);
  for (const { frameId } of snapshot.documents) {
    const tree = await session.send("Accessibility.getFullAXTree", { frameId: snapshot.strings[frameId] });
    for (const { backendDOMNodeId, ignored, role, name, properties = [] } of tree.nodes) {
      const states = Object.fromEntries(properties.map((state) => [state.name, state.value.value]));
      if (!ignored && nodes.has(backendDOMNodeId))
        nodes.get(backendDOMNodeId).ax = { ...states, role: role.value, name: name?.value };
    }
  }
  async function nodeAt([x, y], ignorePointerEventsNone) {
    const point = { x: Math.round(x + view.pageX), y: Math.round(y + view.pageY), ignorePointerEventsNone };
    const found = await session.send("DOM.getNodeForLocation", point).catch(() => undefined);
    return nodes.get(found?.backendNodeId);
  }
  return { nodes, nodeAt, width: view.clientWidth, height: view.clientHeight };
}
