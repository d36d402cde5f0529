// A plan is a list of items: what should be there, whatever is there now. `owner` is the name that the user is shown.

interface Placed {
  owner: string;
  path: string;
}

/** A folder that mirrors the built package. */
export interface CopyItem extends Placed {
  kind: "copy";
}

/** A whole file, or the default value of a registry key. */
export interface FileItem extends Placed {
  kind: "file";
  text: string;
  executable?: boolean;
  /** Once the user has edited it, it is theirs. */
  editable?: boolean;
}

/** An MCP server's entry in a JSON or TOML file. */
export interface EntryItem extends Placed {
  kind: "entry";
  at: string[];
  server: { command: string; args: string[] };
  /** Written with a new entry, and from then on the user's to change. */
  settings: Record<string, unknown>;
}

/** A marked block in a Markdown file. Without `text`, the switch adds and removes it. */
export interface BlockItem extends Placed {
  kind: "block";
  text?: string;
}

export type Item = CopyItem | FileItem | EntryItem | BlockItem;

/** Several browsers share Chrome's manifest, and several agents one skill. Each place becomes one item. */
export function mergeShared<T extends Item>(items: T[]): T[] {
  const byPath = new Map<string, T>();
  for (const item of items) {
    const owners = new Set([byPath.get(item.path)?.owner ?? item.owner, item.owner]);
    byPath.set(item.path, { ...item, owner: [...owners].join(", ") });
  }
  return [...byPath.values()];
}
