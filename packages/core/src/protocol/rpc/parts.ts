import { MAX_MESSAGE_SIZE, messageTooLarge } from "./limits.ts";
import { Peer, type Serve } from "./peer.ts";

// A browser closes the native port on a message over 1 MiB, so a long one travels as parts of its JSON text. A
// character takes at most three bytes there.
const PART_LENGTH = 300_000;

interface Part {
  part: string;
  last: boolean;
}

function split(message: object): object[] {
  const text = JSON.stringify(message);
  if (text.length <= PART_LENGTH) return [message];
  if (text.length > MAX_MESSAGE_SIZE) throw messageTooLarge();
  const parts: Part[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + PART_LENGTH;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end += 1;
    parts.push({ part: text.slice(start, end), last: end >= text.length });
  }
  return parts;
}

function isPart(message: unknown): message is Part {
  return typeof (message as Partial<Part> | null)?.part === "string";
}

/** Either end of the native-messaging link. */
export class NativePeer extends Peer {
  #text = "";

  constructor(post: (message: object) => void, serve: Serve) {
    super((message) => {
      for (const part of split(message)) post(part);
    }, serve);
  }

  override receive(message: unknown): void {
    if (!isPart(message)) {
      super.receive(message);
      return;
    }
    if (this.#text.length <= MAX_MESSAGE_SIZE) this.#text += message.part;
    if (!message.last) return;
    const text = this.#text;
    this.#text = "";
    if (text.length > MAX_MESSAGE_SIZE) this.reject(messageTooLarge());
    else this.receiveText(text);
  }
}
