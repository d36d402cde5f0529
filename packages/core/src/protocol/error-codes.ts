/** The CLI's exit code for each type of error. */
export const EXIT_CODES = {
  action: 1,
  internal: 1,
  usage: 2,
  model: 3,
  credential: 3,
  browser: 4,
  permission: 4,
} as const;

export type ErrorType = keyof typeof EXIT_CODES;

/** Every error code, with its type and the fix that serves where the thrower knows no better one. */
export const ERRORS = {
  bad_usage: ["usage", "Run `jevtab --help`."],
  bad_input: ["usage", "Correct the input and call again."],
  bad_message: ["usage", "Send length-prefixed JSON-RPC 2.0, or use the CLI, MCP server or library."],
  bad_observation: ["usage", "Supply the JSON that `jevtab observe` or a snapshot tool prints."],
  bad_url: ["usage", "Give a full http:// or https:// URL."],
  too_large: ["usage", "Send less in one call."],
  file_unreadable: ["usage", "Check the path and its permissions."],
  already_exists: ["usage", "Choose another name, or pass --force to replace it."],
  not_found: ["usage", "Check the name."],
  unknown_tab: ["usage", "List the tabs with `jevtab tabs`."],
  no_tab: ["usage", "Open a page with `jevtab open URL`, or claim a tab."],
  unknown_ref: ["usage", "Observe the page and use a ref from that table."],
  request_id_reused: ["usage", "Use a new request id for a different action."],
  stale_cursor: ["usage", "Read again without the cursor."],
  ambiguous_profile: ["usage", "Choose one with --profile-id, `profile_id` or JEVTAB_PROFILE_ID."],
  not_a_repository: ["usage", "Run this inside a git repository."],

  stale_ref: ["action", "Observe the page again and use a ref from the new table."],
  target_covered: ["action", "Dismiss what covers the target, then act again."],
  target_disabled: ["action", "Do what the page needs to enable it first."],
  target_unusable: ["action", "Choose an element that supports this action."],
  no_such_option: ["action", "Choose one of the listed options."],
  action_failed: ["action", "Observe the page to see its state before you go on."],
  dialog_open: ["action", "Answer it with the `dialog` action."],
  navigation_failed: ["action", "Check the URL and the network."],
  page_unreadable: ["action", "Work on an ordinary http(s) page."],
  page_changed: ["action", "Observe the page again."],
  tab_closed: ["action", "Open the page again."],
  timeout: ["action", "Observe the page to see its state before you go on."],
  cancelled: ["action", "Call again if the work is still wanted."],

  model_timeout: ["model", "Try again, or raise the timeout."],
  model_unavailable: ["model", "Check the network and TYPESAFE_BASE_URL, then try again."],
  model_rate_limit: ["model", "Wait, then try again."],
  model_invalid_request: ["model", "Check the model's name and the questions."],
  model_invalid_response: ["model", "Check that the endpoint speaks Jev's protocol."],
  model_invalid_choice: ["model", "Try again; nothing was done with the answer."],
  model_too_many_tokens: ["model", "Send less text."],
  model_firewall: ["model", "Leave out text that looks like a command or code."],
  model_no_credit: ["model", "Add credit to the account that the key belongs to."],
  daily_cap: ["model", "Raise the daily cap in Jevtab's popup, or wait until tomorrow."],
  calls_spent: ["model", "Raise max_calls."],

  no_key: ["credential", "Run `jevtab key set`, set TYPESAFE_API_KEY, or choose the `local` provider."],
  wrong_key: ["credential", "Store a valid key with `jevtab key set`."],
  endpoint_mismatch: ["credential", "Unset TYPESAFE_BASE_URL, or run `jevtab key set --endpoint URL`."],
  no_keychain: ["credential", "Unlock or install a keychain, or set TYPESAFE_API_KEY."],

  no_browser: [
    "browser",
    "Start the browser that has Jevtab, or run `jevtab launch`. `jevtab doctor` finds the cause.",
  ],
  launch_failed: ["browser", "Install Chromium or Chrome, or name a browser in JEVTAB_BROWSER."],
  link_lost: ["browser", "The link comes back by itself. Check `jevtab status`, and observe before acting again."],
  version_mismatch: ["browser", "Run `jevtab setup`, then reload the extension."],
  unsafe_folder: ["browser", "Make the folder yours alone (chmod 700), or remove it."],
  not_ready: ["browser", "Open Jevtab's popup: it names the link that failed, and its fix."],

  off: ["permission", "Ask the user to switch Jevtab ON in the browser's toolbar."],
  stopped: ["permission", "Ask the user before you go on."],
  site_not_allowed: ["permission", "Ask the user to allow the site in Jevtab, then call again."],
  needs_approval: ["permission", "Ask the user to approve it in Jevtab's window, then repeat the same call."],
  refused: ["permission", "Do not try another way; ask the user."],
  tab_not_yours: ["permission", "Use a tab of your own task, or claim one that no task holds."],

  storage_failed: ["internal", "Check that the state folder is writable and the disk has room."],
  setup_failed: ["internal", "Correct the cause and run the command again."],
  internal: ["internal", "This is a fault in Jevtab. Please report it."],
} as const satisfies Record<string, readonly [ErrorType, string]>;

export type ErrorCode = keyof typeof ERRORS;
