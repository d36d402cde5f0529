import { panelCalls } from "./host/panel.ts";
import { safetyCalls } from "./host/safety.ts";
import { sessionCalls } from "./host/session.ts";

/** What the service worker may ask of the host. */
export const hostContract = { ...sessionCalls, ...safetyCalls, ...panelCalls };
export type HostContract = typeof hostContract;
