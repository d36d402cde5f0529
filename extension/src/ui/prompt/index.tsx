import type { JSX } from "preact";
import { mount, useView } from "../shared/view.tsx";
import { Question } from "./question.tsx";

function OldestPrompt(): JSX.Element | null {
  const [prompt, ...others] = useView().prompts;
  // The key makes each prompt start afresh, so that a double click cannot answer two.
  return prompt ? <Question key={prompt.id} prompt={prompt} queued={others.length} /> : null;
}

mount(OldestPrompt, (words) => words.toolbar.waiting);
