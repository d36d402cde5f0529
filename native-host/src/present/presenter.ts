import type { Input, MethodName, Output } from "../../../packages/core/src/protocol/methods/index.ts";
import type { Observation } from "../../../packages/core/src/protocol/observation.ts";

export type McpContent = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

/** The last table that an MCP connection was shown of each tab, so that the next can be a difference. */
export type ShownTables = Map<string, Observation>;

/** How a method's result reads. Without one, both a terminal and an agent get its JSON. */
export type Presenters = {
  [N in MethodName]?: {
    terminal?(output: Output<N>): string;
    mcp?(output: Output<N>, shown: ShownTables, input: Input<N>): string | McpContent[];
  };
};
