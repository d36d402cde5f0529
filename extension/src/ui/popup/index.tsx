import { mount } from "../shared/view.tsx";
import { Popup } from "./popup.tsx";

mount(Popup, () => "Jevtab");
