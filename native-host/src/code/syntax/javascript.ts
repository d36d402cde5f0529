import { type ParserPlugin, parse } from "@babel/parser";
import type { CallExpression, Node, Program } from "@babel/types";
import type { Import, Outline, Span, TestCase } from "./outline.ts";

const TEST_FUNCTIONS = new Set(["test", "it", "xit", "fit", "xtest"]);
/** Calls such as `test.describe` and `test.beforeEach`, which declare no test. */
const NOT_A_TEST = /^(describe|before|after|use|extend|step|info|slow|set|mock)/;
const MODULE_LOADERS = /^(require|require\.resolve|(vi|jest)\.(mock|doMock|importActual|requireActual))$/;

export function parseProgram(path: string, text: string): Program {
  const syntax: ParserPlugin[] = /\.[cm]?ts$/i.test(path)
    ? ["typescript"]
    : /\.tsx$/i.test(path)
      ? ["typescript", "jsx"]
      : ["jsx"];
  return parse(text, {
    sourceType: "unambiguous",
    errorRecovery: true,
    attachComment: false,
    createImportExpressions: true,
    plugins: [...syntax, "decorators-legacy", "decoratorAutoAccessors"],
  }).program;
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value) => typeof value?.type === "string");
}

/** The text of a string that holds no expression. */
export function literalOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "StringLiteral") return node.value;
  return node?.type === "TemplateLiteral" && node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
}

/** `test.skip.each` for the callee `test.skip.each([…])`. */
function dottedName(node: Node): string {
  if (node.type === "Identifier") return node.name;
  if (node.type === "MemberExpression") return `${dottedName(node.object)}.${dottedName(node.property)}`;
  if (node.type === "CallExpression") return dottedName(node.callee);
  return node.type === "TaggedTemplateExpression" ? dottedName(node.tag) : "";
}

function nameOf(node: Node): string {
  if (node.type === "ExportNamedDeclaration") return node.declaration ? nameOf(node.declaration) : "";
  if (node.type === "ExportDefaultDeclaration") return nameOf(node.declaration) || "default";
  if (node.type === "VariableDeclaration") return node.declarations.map(nameOf).filter(Boolean).join(", ");
  if (node.type === "ExpressionStatement") return nameOf(node.expression);
  if (node.type === "AssignmentExpression") return dottedName(node.left).replace(/^(module\.)?exports\./, "");
  if (node.type === "CallExpression") return literalOf(node.arguments[0]) ?? "";
  if (node.type === "PrivateName") return `#${node.id.name}`;
  const id = "id" in node ? node.id : "key" in node ? node.key : undefined;
  return id ? dottedName(id) || literalOf(id) || nameOf(id) : "";
}

function membersOf(node: Node | null | undefined): Node[] {
  switch (node?.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return membersOf(node.declaration);
    case "ClassDeclaration":
      return node.body.body;
    case "VariableDeclaration":
      return membersOf(node.declarations[0]?.init);
    case "ObjectExpression":
      return node.properties;
    default:
      return [];
  }
}

function spanOf(node: Node): Span {
  return { name: nameOf(node), from: node.start ?? 0, to: node.end ?? 0, members: membersOf(node).map(spanOf) };
}

function importOf(node: Node): Import | undefined {
  const found = (source: Node | null | undefined, kind?: string | null): Import | undefined => {
    const specifier = literalOf(source);
    return specifier === undefined ? undefined : { specifier, typeOnly: kind === "type" };
  };
  if (node.type === "ImportDeclaration") return found(node.source, node.importKind);
  if (node.type === "ExportNamedDeclaration" || node.type === "ExportAllDeclaration")
    return found(node.source, node.exportKind);
  if (node.type === "ImportExpression") return found(node.source);
  if (node.type === "TSExternalModuleReference") return found(node.expression);
  if (node.type === "TSImportType") return found(node.argument, "type");
  return node.type === "CallExpression" && MODULE_LOADERS.test(dottedName(node.callee))
    ? found(node.arguments[0])
    : undefined;
}

function testOf(call: CallExpression): TestCase | undefined {
  const [head = "", ...modifiers] = dottedName(call.callee).split(".");
  if (!TEST_FUNCTIONS.has(head) || modifiers.some((word) => NOT_A_TEST.test(word)) || call.arguments.length < 2)
    return undefined;
  const name = literalOf(call.arguments[0]);
  const certain = name !== undefined && !modifiers.includes("each") && !modifiers.includes("for");
  return { name: name ?? "", certain, from: call.start ?? 0, to: call.end ?? 0 };
}

export function outlineJavaScript(path: string, text: string): Outline {
  const program = parseProgram(path, text);
  const imports: Import[] = [];
  const tests: TestCase[] = [];
  const listed = new Set<string>();
  for (const pending: Node[] = [program]; pending.length > 0; ) {
    const node = pending.pop() as Node;
    const imported = importOf(node);
    const test = node.type === "CallExpression" ? testOf(node) : undefined;
    if (imported) imports.push(imported);
    if (test) tests.push(test);
    if (node.type === "ExportSpecifier") listed.add(node.local.name);
    for (const child of childrenOf(node)) pending.push(child);
  }
  const spans = program.body.map((node) => {
    const span = spanOf(node);
    return {
      ...span,
      exported: listed.has(span.name) || /^(export|module\.exports)/.test(text.slice(span.from, span.from + 14)),
    };
  });
  return { spans, imports, tests: tests.sort((a, b) => a.from - b.from) };
}
