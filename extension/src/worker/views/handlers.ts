import { ALL_SITES } from "../../../../packages/core/src/protocol/policy.ts";
import type { Handlers } from "../../../../packages/core/src/protocol/rpc/contract.ts";
import { siteToLoad } from "../../../../packages/core/src/text/site.ts";
import type { ViewContract } from "../../links/views.ts";
import { callHost } from "../host-link.ts";
import { addGrant, listGrants, removeGrant } from "../policy/grants.ts";
import { answerPrompt } from "../policy/prompts.ts";
import { checkReadiness } from "../policy/readiness.ts";
import { changeSettings } from "../policy/settings.ts";
import { switchOff, switchOn } from "../policy/switch.ts";
import { stopTask } from "../tabs/tasks.ts";
import { inspectHandlers } from "./inspect.ts";
import { changeKey } from "./key.ts";
import { raisePromptWindow } from "./prompt-window.ts";
import { bugReport } from "./report.ts";

export const viewHandlers: Handlers<ViewContract> = {
  switch_on: ({ site }) => switchOn(site),
  switch_off: switchOff,
  check: checkReadiness,
  change_settings: changeSettings,
  grant: ({ site, scope }) => addGrant({ site: site === ALL_SITES ? site : siteToLoad(site), scope }),
  revoke: ({ site }) =>
    Promise.all(
      listGrants()
        .filter((held) => held.site === site)
        .map(removeGrant),
    ),
  answer: ({ id, answer }) => answerPrompt(id, answer),
  show_prompt: raisePromptWindow,
  stop_task: ({ name }) => stopTask(name),
  spending: () => callHost("spending", {}),

  key_info: () => callHost("key_info", {}),
  key_set: (input) => changeKey(() => callHost("key_set", input), { asking: true }),
  key_remove: () => changeKey(() => callHost("key_remove", {})),

  timeline: (input, { signal }) => callHost("timeline", input, { signal }),
  timeline_sent: (input) => callHost("timeline_sent", input),
  timeline_clear: () => callHost("timeline_clear", {}),
  report: ({ with_text }) => bugReport(with_text),
  ...inspectHandlers,
};
