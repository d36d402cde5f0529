import type { Tool } from "@modelcontextprotocol/server";
import { type CatalogEntry, catalog, type FieldSchema } from "../../../packages/core/src/protocol/catalog.ts";
import { JevtabError } from "../../../packages/core/src/protocol/errors.ts";
import type { McpTool } from "../../../packages/core/src/protocol/method.ts";
import type { MethodName } from "../../../packages/core/src/protocol/methods/index.ts";

type Schema = Record<string, unknown>;
type Member = CatalogEntry & { method: MethodName; mcp: McpTool };

/** Below this depth a schema gives only its type. An agent pays for `tools/list` in every conversation. */
const LISTED_DEPTH = 2;

/** A field's shape without its help and bounds. An error names the bound that a call breaks. */
function outline(schema: FieldSchema, depth = 0): Schema {
  if (schema.placeholder === "ID") return { type: "string" };
  const variants = (schema.anyOf ?? schema.oneOf)?.map((variant) => outline(variant as FieldSchema, depth));
  if (variants) return { anyOf: [...new Map(variants.map((variant) => [JSON.stringify(variant), variant])).values()] };
  const { type, items, properties, required } = schema;
  const shape = { type, enum: schema.enum ?? (schema.const === undefined ? undefined : [schema.const]) };
  if (type === "array") return { ...shape, items: outline((items ?? {}) as FieldSchema, depth + 1) };
  if (!properties || depth >= LISTED_DEPTH || schema.file) return shape;
  return { ...shape, properties: outlines(properties as Record<string, FieldSchema>, depth + 1), required };
}

function outlines(fields: Record<string, FieldSchema>, depth = 0): Schema {
  const listed = Object.entries(fields).filter(([, schema]) => !schema.mcp);
  return Object.fromEntries(listed.map(([field, schema]) => [field, outline(schema, depth)]));
}

function describeTool(name: string, members: Member[]): Tool {
  const ops = members.flatMap(({ mcp }) => mcp.op ?? []);
  const required = ops.length > 0 ? ["op"] : members.flatMap((member) => member.required);
  const effects = members.map(({ mcp }) => mcp.effect);
  const reads = effects.every((effect) => effect === "reads");
  const op = ops.length > 0 && { op: { type: "string", enum: ops } };
  return {
    name,
    description: members.flatMap(({ mcp }) => mcp.description ?? []).join(" "),
    inputSchema: {
      type: "object",
      properties: Object.assign({ ...op }, ...members.map(({ fields }) => outlines(fields))),
      ...(required.length > 0 && { required }),
    },
    annotations: {
      readOnlyHint: reads,
      destructiveHint: effects.includes("destroys"),
      idempotentHint: reads,
      openWorldHint: true,
    },
  };
}

/** The MCP tools that a selection of the method table yields. */
export class ToolSet {
  readonly #members = new Map<string, Member[]>();

  constructor(wanted: (method: CatalogEntry) => boolean) {
    for (const [method, entry] of Object.entries(catalog) as [MethodName, CatalogEntry][]) {
      const { mcp } = entry;
      if (mcp && wanted(entry))
        this.#members.set(mcp.name, [...(this.#members.get(mcp.name) ?? []), { ...entry, method, mcp }]);
    }
  }

  list(): Tool[] {
    return JSON.parse(JSON.stringify([...this.#members].map(([name, members]) => describeTool(name, members))));
  }

  /** The method and input that a tool call stands for. */
  resolve(name: string, given: Schema): { method: MethodName; input: Schema } {
    const members = this.#members.get(name);
    if (!members) throw new JevtabError("bad_usage", `There is no tool "${name}".`, { fix: "List the tools again." });
    const member = members.find(({ mcp }) => mcp.op === undefined || mcp.op === given.op);
    if (!member)
      throw new JevtabError("bad_input", `op must be one of: ${members.map(({ mcp }) => mcp.op).join(", ")}.`);
    const { op: _, ...withoutOp } = given;
    const input = member.mcp.op ? withoutOp : given;
    const absent = Object.keys(input).find((field) => member.fields[field]?.mcp === "absent");
    if (absent) throw new JevtabError("bad_input", `"${absent}" is only for the CLI and the library.`);
    return { method: member.method, input };
  }
}
