import { InvalidArgumentError, Option } from "commander";
import type { FieldSchema } from "../../../packages/core/src/protocol/catalog.ts";

export function kebab(name: string): string {
  return name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
}

function typesOf(schema: FieldSchema): string[] {
  const variants = schema.anyOf ?? schema.oneOf;
  return variants ? variants.flatMap((variant) => typesOf(variant as FieldSchema)) : [schema.type ?? "any"].flat();
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError("It must be JSON.");
  }
}

/** Turns the text of a flag into a value of the schema's type. The method's own schema judges the rest. */
function parseValue(schema: FieldSchema, text: string): unknown {
  const types = typesOf(schema);
  if (schema.file || types.includes("string") || types.includes("any")) return text;
  if (!types.includes("number") && !types.includes("integer")) return parseJson(text);
  if (text.trim() === "" || Number.isNaN(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

function addPair(text: string, pairs: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be NAME=TEXT.");
  if (Object.hasOwn(pairs, name)) throw new InvalidArgumentError(`"${name}" is given twice.`);
  return { ...pairs, [name]: value };
}

/** A list takes its flag once for each item. A list of objects also takes the whole list as JSON. */
function addItem(schema: FieldSchema, text: string, items: unknown[] = []): unknown[] {
  return items.concat(parseValue((schema.items ?? {}) as FieldSchema, text));
}

function placeholderOf(schema: FieldSchema): string {
  if (schema.placeholder) return schema.placeholder;
  if (schema.file) return "FILE";
  if (schema.pairs) return "NAME=TEXT";
  const [type] = typesOf(schema.type === "array" ? (schema.items as FieldSchema) : schema);
  return { number: "N", integer: "N", object: "JSON", array: "JSON" }[String(type)] ?? "TEXT";
}

export function helpOf({ description = "", enum: choices, default: preset }: FieldSchema): string {
  const shown = preset !== undefined && preset !== false && typeof preset !== "object";
  return [description, choices && `One of: ${choices.join(", ")}.`, shown && `Default: ${preset}.`]
    .filter(Boolean)
    .join(" ");
}

/** The CLI flag for one field of a method's input. */
export function optionFor(field: string, schema: FieldSchema): Option {
  const flag = schema.flag ?? kebab(field);
  if (schema.type === "boolean") return new Option(schema.default ? `--no-${flag}` : `--${flag}`, helpOf(schema));
  const option = new Option(`--${flag} <${placeholderOf(schema)}>`, helpOf(schema));
  if (schema.pairs) return option.argParser(addPair);
  if (schema.type !== "array" || schema.file) return option.argParser((text) => parseValue(schema, text));
  return option.argParser<unknown[]>((text, items) => addItem(schema, text, items));
}
