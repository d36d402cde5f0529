import { type ComponentType, createContext, render } from "preact";
import { useContext } from "preact/hooks";
import type { ViewState } from "../../links/views.ts";
import type { Words } from "../../locales/en.ts";
import { type Language, languageOf, WORDS } from "../../locales/index.ts";
import { keepWorkerLink } from "./link.ts";

export interface View extends ViewState {
  language: Language;
  words: Words;
}

const ViewContext = createContext({} as View);

export function useView(): View {
  return useContext(ViewContext);
}

/** Draws a page each time that the worker pushes its state. */
export function mount(Page: ComponentType, title: (words: Words) => string): void {
  keepWorkerLink((state) => {
    const language = languageOf(state.policy.settings.language);
    const words = WORDS[language];
    document.documentElement.lang = language;
    document.title = title(words);
    render(
      <ViewContext.Provider value={{ ...state, language, words }}>
        <Page />
      </ViewContext.Provider>,
      document.body,
    );
  });
}
