import { toJevtabError } from "../../../packages/core/src/protocol/errors.ts";

export interface Finding {
  status: "passed" | "failed" | "skipped";
  detail: string;
  /** The cause, for programs: one of doctor's own, or the code of the error that the link gave. */
  code?: string;
  fix?: string;
}

export interface Check extends Finding {
  name: string;
}

export const RUN_SETUP = "Run `jevtab setup`.";

export function passed(detail: string): Finding {
  return { status: "passed", detail };
}

export function skipped(detail: string): Finding {
  return { status: "skipped", detail };
}

export function failed(code: string, detail: string, fix: string): Finding {
  return { status: "failed", detail, code, fix };
}

export function failedWith(thrown: unknown): Finding {
  const { code, message, fix } = toJevtabError(thrown);
  return failed(code, message, fix);
}

/** Runs one check. Whatever goes wrong in it is its finding, so that the other checks still run. */
export async function check(name: string, find: () => Finding | Promise<Finding>): Promise<Check> {
  try {
    return { name, ...(await find()) };
  } catch (thrown) {
    return { name, ...failedWith(thrown) };
  }
}
