import { JevtabError } from "../protocol/errors.ts";
import type { RunRequest } from "../protocol/run/request.ts";

type Field = keyof RunRequest;

const KINDS = ["goal", "workflow", "recipe", "resume"] as const;

/** The fields that make no sense with each kind of run. */
const EXCLUDED: Record<string, Field[]> = {
  goal: ["origins"],
  workflow: ["action_rules", "completion_text", "completion_url", "assess", "save_as", "origins"],
  recipe: ["action_rules"],
};

function refuse(cause: string): never {
  throw new JevtabError("bad_input", cause);
}

/** Refuses a request whose fields do not go together, before anything runs. */
export function checkRequest(request: RunRequest): void {
  const has = (field: Field): boolean => request[field] !== undefined && request[field] !== false;
  // An agent that resumes often repeats the rest of its call.
  const [kind, other] = has("resume") ? (["resume"] as const) : KINDS.filter(has);
  if (!kind) refuse("Give a goal, a workflow, a recipe, or the id of a run to resume.");
  if (other) refuse(`Give either ${kind} or ${other}, not both.`);
  const excluded = EXCLUDED[kind]?.find(has);
  if (excluded) refuse(`${excluded} cannot be used with a ${kind}.`);
  if (["url", "tab", "target_id"].filter((field) => has(field as Field)).length > 1)
    refuse("Give only one of url, tab and target_id.");
  if (kind === "goal" && has("save_as") && !has("completion_text") && !has("completion_url"))
    refuse("Only a verified run is saved, so save_as needs completion_text or completion_url.");
  const twice = request.secrets?.find((name) => Object.hasOwn(request.values ?? {}, name));
  if (twice) refuse(`"${twice}" is given both as a value and as a secret.`);
}
