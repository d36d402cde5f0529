import type { Arguments, Output } from "../../../../packages/core/src/protocol/methods/index.ts";
import { diffFrom } from "../changes.ts";
import { ImportGraph } from "../imports/graph.ts";
import { Manifests } from "../imports/manifests.ts";
import type { Inquest } from "../inquest.ts";
import { commandsFor, isRunnable } from "../runners/commands.ts";
import { discoverTests } from "../runners/discover.ts";
import { candidatesOf, unreachedExports } from "../selection/candidates.ts";
import { judgeTests } from "../selection/judge-tests.ts";
import { languageOf } from "../syntax/languages.ts";
import { placeOf } from "../syntax/units.ts";

const NAMED_BY_HAND = 10;

function extensionOf(path: string): string {
  return path.replace(/.*\./, "");
}

export async function selectTests(
  input: Arguments<"codeSelectTests">,
  inquest: Inquest,
): Promise<Output<"codeSelectTests">> {
  const { repository } = inquest;
  const wanted = repository.matcher(input.paths.length > 0 ? input.paths : ["."]);
  const diff = await diffFrom(repository, input.base);
  if (diff.paths.length === 0) {
    return {
      verdict: "none",
      commands: [],
      selected: [],
      passed_over: [],
      ...inquest.report(`Nothing has changed since ${input.base}.`),
    };
  }
  const manifests = new Manifests(repository);
  const graph = new ImportGraph(
    repository,
    manifests,
    diff.paths.flatMap(({ from }) => from ?? []),
  );
  const tests = discoverTests(repository, manifests, graph);
  for (const { path, preloaded } of tests) graph.add(path, preloaded);
  inquest.keep([...diff.skipped, ...graph.unread, ...repository.find(input.paths).unmatched]);

  const candidates = candidatesOf(
    tests.filter(({ path }) => wanted(path)),
    diff,
    graph,
  );
  const verdicts = await Promise.all(
    candidates.map((candidate) => judgeTests(candidate, graph.outline(candidate.file.path).tests, inquest)),
  );
  const chosen = verdicts.flatMap(({ why, ...rest }) => (why === "unaffected" ? [] : [{ why, ...rest }]));
  const commands = commandsFor(chosen);

  // Imports are followed in JavaScript and Python only. A change in another language may affect any test in it.
  const changedKinds = new Set(diff.paths.map(({ path }) => extensionOf(path)));
  const foreign = tests.filter(({ path }) => wanted(path) && !languageOf(path) && changedKinds.has(extensionOf(path)));
  const byHand = [...new Set([...chosen.map(({ file }) => file).filter((file) => !isRunnable(file)), ...foreign])].map(
    ({ path }) => path,
  );
  const steps = [
    commands.length > 0 && "Run each command in its folder.",
    byHand.length > 0 &&
      `No known runner claims ${byHand.slice(0, NAMED_BY_HAND).join(", ")}${byHand.length > NAMED_BY_HAND ? " and more" : ""}: run the project's own test command for them.`,
    tests.length === 0 && "No test of a known runner was found: run the project's own test command.",
  ].filter(Boolean);
  return {
    verdict: byHand.length > 0 || tests.length === 0 ? "unsure" : commands.length > 0 ? "selected" : "none",
    commands,
    selected: chosen.map(({ file, why, probability, tests: some }) => ({
      path: file.path,
      why,
      probability,
      tests: some?.map(({ name }) => name),
    })),
    passed_over: verdicts
      .filter(({ why }) => why === "unaffected")
      .map(({ file, probability }) => ({ place: file.path, probability })),
    unreached: input.witnesses
      ? unreachedExports(tests, diff, graph, repository).map((change) => ({
          place: placeOf(change),
          name: change.name,
        }))
      : undefined,
    ...inquest.report(
      steps.join(" ") || "No test that imports the changes is affected. Run those that reach them another way.",
    ),
    // With Jev down every candidate is selected, so the commands still serve.
    status: "ok",
  };
}
