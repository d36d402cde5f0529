import { ensureBuilt } from "../dev/project.mjs";

ensureBuilt();
