import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode, stripComments } from "jsonc-parser";
import { type Added, type Format, lineEndOf, splice } from "./format.ts";
import { Untouched } from "./untouched.ts";

// jsonc-parser's own `modify` reformats the lines around an edit and drops comments, so it cannot be undone exactly.

function rootOf(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (root?.type === "object" && !fault) return root;
  if (!fault) throw new Untouched("unparsable", "not an object");
  const line = text.slice(0, fault.offset).split("\n").length;
  throw new Untouched("unparsable", `line ${line}: ${printParseErrorCode(fault.error)}`);
}

/** Of two keys with one name, the last counts, as it does for `JSON.parse`. */
function nodeAt(root: Node, path: string[]): Node | undefined {
  const step = (parent: Node | undefined, key: string): Node | undefined =>
    parent?.type === "object"
      ? parent.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]
      : undefined;
  return path.reduce(step, root);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** The offset of the comma that follows a property, or -1. */
function commaAfter(text: string, property: Node): number {
  const gap = /^\s*,/.exec(stripComments(text.slice(endOf(property)), " "));
  return gap ? endOf(property) + gap[0].length - 1 : -1;
}

/** Appends a property to an object, after any comment on the last one. `render` gets the unit of indentation. */
function append(text: string, object: Node, key: string, render: (unit: string) => string): string {
  const last = object.children?.at(-1);
  const close = endOf(object) - 1;
  const end = text.slice(0, close).trimEnd().length;
  const unit = /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
  const [eol, outer] = [lineEndOf(text), indentAt(text, object.offset)];
  const property = `\n"${key}": ${render(unit)}`.replaceAll("\n", `${eol}${outer}${unit}`);
  if (!last && end === object.offset + 1) return splice(text, end, close, `${property}${eol}${outer}`);
  if (!last) return splice(text, end, end, property);
  if (commaAfter(text, last) >= 0) return splice(text, end, end, `${property},`);
  return splice(splice(text, end, end, property), endOf(last), endOf(last), ",");
}

function cut(text: string, property: Node, blank?: string): string {
  const object = property.parent as Node;
  const siblings = object.children ?? [];
  const [comma, previous] = [commaAfter(text, property), siblings[siblings.indexOf(property) - 1]];
  const rest = (comma < 0 ? text : splice(text, comma, comma + 1)).slice(endOf(property));
  const before = text.slice(0, property.offset);
  // What follows on the same line must not slide into a line comment.
  const head = /\/\/.*\s*$/.test(before.slice(previous ? endOf(previous) : object.offset)) && !/^\s*\n/.test(rest);
  const joined = `${head ? before : before.trimEnd()}${rest}`;
  if (previous && comma < 0) return splice(joined, commaAfter(text, previous), commaAfter(text, previous) + 1);
  const inside = /^\s*(?=\})/.exec(joined.slice(object.offset + 1))?.[0];
  if (inside === undefined || blank === undefined) return joined;
  return splice(joined, object.offset + 1, object.offset + 1 + inside.length, blank);
}

function objectAt(text: string, path: string[]): Node {
  const node = nodeAt(rootOf(text), path);
  if (node?.type !== "object") throw new Untouched("unparsable", `"${path.join(".")}" is not an object`);
  return node;
}

export const json: Format = {
  empty: "{}\n",

  valueAt(text, path) {
    const node = nodeAt(rootOf(text), path);
    return node && getNodeValue(node);
  },

  sourceAt(text, path) {
    const node = nodeAt(rootOf(text), path);
    return node && text.slice(node.offset, endOf(node));
  },

  sourceOf: (value) => JSON.stringify(value),

  put(text, path, source) {
    const object = objectAt(text, path.slice(0, -1));
    const node = nodeAt(object, path.slice(-1));
    return node
      ? splice(text, node.offset, endOf(node), source)
      : append(text, object, path.at(-1) ?? "", () => source);
  },

  add(text, path, entry) {
    const root = rootOf(text);
    const parents = path.findIndex((_, depth) => !nodeAt(root, path.slice(0, depth + 1)));
    const object = objectAt(text, path.slice(0, parents));
    const [key = "", ...below] = path.slice(parents);
    const value = below.reduceRight((inner: object, name) => ({ [name]: inner }), entry);
    const inside = text.slice(object.offset + 1, endOf(object) - 1);
    return {
      text: append(text, object, key, (unit) => JSON.stringify(value, null, unit)),
      added: { parents, blank: inside.trim() === "" ? inside : undefined },
    };
  },

  remove(text, path, { parents, blank }: Added = { parents: path.length - 1 }) {
    const root = rootOf(text);
    let property = nodeAt(root, path)?.parent;
    if (!property) return text;
    // The parents that came with the entry go with it, unless the user has put something else in them.
    let depth = path.length - 1;
    for (; depth > parents && property.parent?.children?.length === 1; depth--)
      property = property.parent.parent as Node;
    return cut(text, property, depth === parents ? blank : undefined);
  },
};
