import { type MethodName, methods } from "../../../packages/core/src/protocol/methods/index.ts";
import { parse, parseInput } from "../../../packages/core/src/protocol/parse.ts";

export function validateInput(name: MethodName, input: unknown): void {
  parseInput(methods[name].input, input, name);
}

export function validateOutput(name: MethodName, output: unknown): void {
  parse(methods[name].output, output, `The reply to ${name}`, "bad_message");
}
