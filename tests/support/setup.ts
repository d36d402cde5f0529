import { afterAll } from "vitest";
import { removeScratch } from "./isolate.ts";

afterAll(removeScratch);
