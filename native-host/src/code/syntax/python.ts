import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import type { Import, Outline, Span, TestCase } from "./outline.ts";

const strictParser = parser.configure({ strict: true });

function statementsOf(parent: SyntaxNode | null): SyntaxNode[] {
  return parent?.getChildren("Statement") ?? [];
}

function definitionOf(node: SyntaxNode): SyntaxNode {
  return node.name === "DecoratedStatement" ? (node.lastChild ?? node) : node;
}

function spanOf(node: SyntaxNode, text: string): Span {
  const definition = definitionOf(node);
  const id = /Definition|AssignStatement/.test(definition.name) ? definition.getChild("VariableName") : null;
  const name = id ? text.slice(id.from, id.to) : "";
  const body = definition.name === "ClassDefinition" ? definition.getChild("Body") : null;
  const to = node.from + text.slice(node.from, node.to).trimEnd().length;
  const members = statementsOf(body).map((member) => spanOf(member, text));
  return { name, from: node.from, to, exported: /^[^_]/.test(name), members };
}

/** `from a import b` may name the module `a` or the module `a.b`, so it gives both. */
function importsOf(statement: string): Import[] {
  const [, module, names = ""] =
    /^(?:from\s*(\S+)\s+)?import\b(.*)$/s.exec(statement.replace(/#.*|[()\\]/g, " ")) ?? [];
  const listed = names.split(",").flatMap((name) => /[\p{ID_Continue}.]+/u.exec(name) ?? []);
  const prefix = module === undefined ? "" : module.endsWith(".") ? module : `${module}.`;
  return [...(module ? [module] : []), ...listed.map((name) => prefix + name)].map((specifier) => ({ specifier }));
}

/** The tests that pytest collects by default, named by their node ids. */
function testsOf(spans: Span[], text: string, prefix = ""): TestCase[] {
  return spans.flatMap((span) => {
    const name = prefix + span.name;
    if (!span.members?.length) return span.name.startsWith("test") ? [{ ...span, name, certain: true }] : [];
    // A class may inherit tests that stand elsewhere, or be one that pytest does not collect.
    const plain = /^(@.*\n\s*)*class Test\w*\s*(\(\s*((unittest\.)?TestCase)?\s*\))?:/.test(
      text.slice(span.from, span.to),
    );
    return plain
      ? testsOf(span.members, text, `${name}::`)
      : /Test/.test(span.name)
        ? [{ ...span, name, certain: false }]
        : [];
  });
}

export function outlinePython(_path: string, text: string): Outline {
  const tree = strictParser.parse(text);
  const imports: Import[] = [];
  tree.iterate({
    enter: ({ name, from, to }) => {
      if (name === "ImportStatement") imports.push(...importsOf(text.slice(from, to)));
    },
  });
  const spans = statementsOf(tree.topNode).map((node) => spanOf(node, text));
  return { spans, imports, tests: testsOf(spans, text) };
}
