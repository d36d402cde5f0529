import { JevtabError } from "../errors.ts";

/** Limit: the largest message on any hop: bytes on the socket, characters over native messaging. The MCP server hangs up on one of twice this size. */
export const MAX_MESSAGE_SIZE = 32 * 1024 * 1024;

export function messageTooLarge(): JevtabError {
  return new JevtabError("too_large", `The message is over the limit of ${MAX_MESSAGE_SIZE / 1024 / 1024} MiB.`);
}
