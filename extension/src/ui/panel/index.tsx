import { mount } from "../shared/view.tsx";
import { Panel } from "./panel.tsx";

mount(Panel, (words) => `Jevtab: ${words.panel.heading}`);
