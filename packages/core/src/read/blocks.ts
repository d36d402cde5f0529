import { holdsData, rowsOf } from "./grid.ts";
import { type Branch, headingLevel, lineOf, rawText, type Twig } from "./tree.ts";

/** Where a block stands. */
interface Setting {
  /** What begins each of its lines in Markdown, for the lists and quotes around it. */
  indent: string;
  /** The term that it defines, in a description list. */
  term?: string;
  /** The outermost list or table around it, whose blocks need no blank line between them. */
  run?: Branch;
}

/** A heading, a paragraph, a piece of code or a table's row. */
export interface Block extends Setting {
  kind: "heading" | "paragraph" | "term" | "code" | "row";
  owner: Branch;
  twigs: Twig[];
  /** Empty for a picture alone. */
  text: string;
  /** What begins its first line in place of `indent`, where it starts a list item. */
  bullet?: string;
}

const MAX_INDENT = 24;

function tidy(text: string): string {
  return text.replace(/\s{2,}|\t/g, (space) => (space.includes("\n") ? "\n" : " ")).trim();
}

/** An inline element that holds blocks, such as a link around a card, breaks lines as a block does. */
function breaksLine(twig: Twig): twig is Branch {
  return typeof twig !== "string" && (twig.mark.block === true || twig.children.some(breaksLine));
}

function hasPicture(twig: Twig): boolean {
  return typeof twig !== "string" && (twig.mark.label !== undefined || twig.children.some(hasPicture));
}

class Blocks {
  readonly all: Block[] = [];
  #bullet: string | undefined;

  visit(branch: Branch, setting: Setting): void {
    const { tag } = branch.mark;
    if (headingLevel(branch.mark)) this.#add("heading", branch, branch.children, lineOf(branch), setting);
    else if (tag === "dt") this.#add("term", branch, branch.children, lineOf(branch), setting);
    else if (tag === "pre") this.#add("code", branch, [], rawText(branch).replace(/^\n+/, "").trimEnd(), setting);
    else if (tag === "img") this.#add("paragraph", branch, [branch], "", setting);
    else if (tag === "blockquote") this.#children(branch, this.#indented(setting, "> "));
    else if (tag !== "table" || !this.#table(branch, setting)) this.#children(branch, setting);
  }

  #add(kind: Block["kind"], owner: Branch, twigs: Twig[], text: string, { indent, term, run }: Setting): void {
    if (!text && !twigs.some(hasPicture)) return;
    this.all.push({ kind, owner, twigs, text, indent, term, run, bullet: this.#bullet });
    this.#bullet = undefined;
  }

  #indented(setting: Setting, by: string): Setting {
    return setting.indent.length < MAX_INDENT ? { ...setting, indent: setting.indent + by } : setting;
  }

  #children(branch: Branch, setting: Setting): void {
    let inline: Twig[] = [];
    let number = branch.mark.place ?? 1;
    let { term } = setting;
    const endLine = (): void => {
      if (inline.length > 0) this.#add("paragraph", branch, inline, tidy(inline.map(rawText).join("")), setting);
      inline = [];
    };
    for (const child of branch.children) {
      if (!breaksLine(child)) {
        inline.push(child);
        continue;
      }
      endLine();
      const { tag } = child.mark;
      if (tag === "dt") term = lineOf(child);
      if (tag === "li") this.#item(child, branch.mark.tag === "ol" ? `${number++}. ` : "- ", setting);
      else this.visit(child, tag === "dd" ? { ...setting, term } : setting);
    }
    endLine();
  }

  #item(item: Branch, bullet: string, setting: Setting): void {
    this.#bullet = (this.#bullet ?? setting.indent).slice(0, MAX_INDENT) + bullet;
    this.#children(item, { ...this.#indented(setting, " ".repeat(bullet.length)), run: setting.run ?? item.parent });
    this.#bullet = undefined;
  }

  /** Adds a table of data, row by row. It declines one that has text outside its cells, so that none is lost. */
  #table(table: Branch, setting: Setting): boolean {
    const rows = rowsOf(table);
    const captions = table.children.filter(breaksLine).filter(({ mark }) => mark.tag === "caption");
    const held = [...captions, ...rows.flatMap(({ own }) => own)].reduce((sum, { length }) => sum + length, 0);
    if (held < table.length || !holdsData(table, rows)) return false;
    for (const caption of captions) this.#children(caption, setting);
    for (const { branch, own } of rows) {
      const text = own.map((cell) => lineOf(cell)).join("\t");
      if (text.trim()) this.#add("row", branch, own, text, { ...setting, run: table });
    }
    return true;
  }
}

export function blocksOf(root: Branch): Block[] {
  const blocks = new Blocks();
  blocks.visit(root, { indent: "" });
  return blocks.all;
}
