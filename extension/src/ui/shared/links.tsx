import type { JSX } from "preact";
import { type Activation, type Link, type LinkName, linkName } from "../../../../packages/core/src/protocol/policy.ts";
import { Icon } from "./icon.tsx";

export type ShownLink = Partial<Omit<Link, "status">> & {
  name: LinkName;
  status: Link["status"] | "checking" | "pending";
};

/** All the links in order, also those that the check has not reached. */
export function shownLinks({ state, stage, links }: Activation): ShownLink[] {
  return linkName.options.map(
    (name) =>
      links.find((link) => link.name === name) ?? {
        name,
        status: state === "checking" && stage === name ? "checking" : "pending",
      },
  );
}

export function LinkMark({ status }: Pick<ShownLink, "status">): JSX.Element {
  return (
    <span class={`mark ${status}`}>
      <Icon name={status} />
    </span>
  );
}
