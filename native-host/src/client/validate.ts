import { type MethodName, methods } from "../../../packages/core/src/protocol/methods/index.ts";
import { parse } from "../../../packages/core/src/protocol/parse.ts";

export function validateInput(name: MethodName, input: unknown): void {
  parse(methods[name].input, input, `The input of ${name}`);
}

export function validateOutput(name: MethodName, output: unknown): void {
  parse(methods[name].output, output, `The reply to ${name}`, "bad_message");
}
