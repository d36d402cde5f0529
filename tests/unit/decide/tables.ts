const OPERATIONS = {
  textbox: ["TYPE_TEXT", "PRESS_ENTER"],
  searchbox: ["TYPE_TEXT", "PRESS_ENTER"],
  combobox: ["SELECT"],
};

/** A page of rows, each given as `[role, label, more]`. */
export function pageOf(rows, more = {}) {
  const elements = rows.map(([role, label, rest], place) => ({
    index: String(place + 1),
    ref: `e${place + 1}`,
    role,
    label,
    in_view: true,
    operations: OPERATIONS[role] ?? ["CLICK"],
    ...rest,
  }));
  return { url: "https://shop.example/", title: "Shop", text: "Welcome to the shop", elements, ...more };
}

export const links = (count) => Array.from({ length: count }, (_, place) => ["link", `Item ${place + 1}`]);
