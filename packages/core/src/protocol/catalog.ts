import * as z from "zod";
import type { FieldForm, Method } from "./method.ts";
import { methods } from "./methods/index.ts";

export type FieldSchema = z.core.JSONSchema.JSONSchema & FieldForm;

/** A method as plain data. */
export interface CatalogEntry extends Omit<Method, "input" | "output"> {
  fields: Record<string, FieldSchema>;
  required: string[];
}

function describe({ input, output: _, ...method }: Method): CatalogEntry {
  const { properties, required = [] } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  return { ...method, fields: properties as Record<string, FieldSchema>, required };
}

/** The method table as plain data. The build computes it ahead, so that a CLI call starts without zod. */
export const catalog = Object.fromEntries(
  Object.entries(methods).map(([name, method]) => [name, describe(method)]),
) as Record<keyof typeof methods, CatalogEntry>;
