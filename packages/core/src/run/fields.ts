import type { Row } from "../decide/decider.ts";

const RADIO_ROLES = ["radio", "menuitemradio"];
const TICK_ROLES = ["checkbox", "switch", "menuitemcheckbox"];

export function isField({ operations }: Row): boolean {
  return operations.includes("TYPE_TEXT") || operations.includes("SELECT");
}

export function isTickable({ role }: Row): boolean {
  return TICK_ROLES.includes(role);
}

function groupOf({ group, context, label }: Row): string {
  return group ?? context ?? label;
}

/** The buttons of a radio group, or the boxes that stand with a checkbox. */
export function membersOf(field: Row, rows: Row[]): Row[] {
  const roles = isTickable(field) ? TICK_ROLES : RADIO_ROLES;
  return rows.filter(
    (row) => roles.includes(row.role) && !row.disabled && row.frame === field.frame && groupOf(row) === groupOf(field),
  );
}

/** What a value can go into. A radio group is one field, with its buttons as options, and its first button's ref. */
export function fieldsOf(rows: Row[]): Row[] {
  return rows.flatMap((row): Row[] => {
    if (row.disabled) return [];
    if (!RADIO_ROLES.includes(row.role)) return isField(row) || isTickable(row) ? [row] : [];
    const members = membersOf(row, rows);
    if (members[0] !== row) return [];
    const { index, ref, in_view, frame } = row;
    const [label, options] = [groupOf(row), members.map((member) => member.label)];
    const value = members.find(({ checked }) => checked)?.label;
    return [
      { index, ref, in_view, frame, role: "radiogroup", label, group: label, options, value, operations: ["SELECT"] },
    ];
  });
}
