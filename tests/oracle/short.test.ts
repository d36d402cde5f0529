import { expect, test } from "vitest";
import { judge, PAGES, SIZES } from "./scenes.ts";

// `npm run oracle` judges every page, at both sizes.
test.each(["sqlite/index.html", "tabler/index.html", "todomvc/examples/vanillajs/"])(
  "the table of %s is what Chromium's accessibility tree, listeners and hit tests give",
  async (name) => {
    const pages = PAGES.filter(({ site, path }) => site + path === name);
    const scenes = [];
    for await (const scene of judge(pages, SIZES.slice(0, 1))) scenes.push(scene);
    expect(scenes.length).toBeGreaterThan(0);
    expect(scenes.filter(({ agreed, extra, missed }) => agreed === 0 || extra.length + missed.length > 0)).toEqual([]);
  },
  120_000,
);
