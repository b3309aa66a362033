import type { Part } from "../file/package.ts";
import { type Element, isSet } from "../file/xml.ts";
import type { Reader } from "../reader.ts";
import { escaped, tag } from "../text/html.ts";
import { blockOf, blocksIn, blocksOf, type Flow, joinCode } from "./blocks.ts";
import { Fields } from "./fields.ts";
import { Lists } from "./lists.ts";
import { Notes, runIn } from "./notes.ts";
import { Styles } from "./styles.ts";

const KIND = "Word document";
const PAGES: Record<string, string> = { first: ", first page", even: ", even pages" };

export function openDocument(main: Part): Reader {
  const { part } = main.file.input;
  if (part && part !== "full" && part !== "outline")
    throw new Error("a Word document has no such parts. Send outline, lines such as 20-40, or no selector.");
  return {
    async project() {
      const text = await textOf(main);
      if (part !== "outline") return { kind: KIND, text };
      main.file.omissions.clear();
      return { kind: `${KIND}, headings with their lines`, text: outlineOf(text) || "It has no headings." };
    },
    async *scan() {
      yield { text: await textOf(main), line: 1, markdown: true };
    },
  };
}

async function textOf(main: Part): Promise<string> {
  const { file, root } = main;
  const styles = new Styles((await main.open("styles"))?.root);
  const numbering = (await main.open("numbering"))?.root;
  const shared = { styles, notes: await Notes.of(main), editors: new Set<string>() };
  const lists = new Map<Part, Lists>();
  const flowIn = (part: Part, isNested: boolean): Flow => {
    if (!lists.has(part)) lists.set(part, new Lists(numbering, styles, file));
    const fields = new Fields(/^(hdr|ftr)$/.test(part.root.name));
    const textBox = (content: Element): string => blocksOf(content, flowIn(part, true));
    return { ...shared, part, isNested, fields, lists: lists.get(part)!, textBox };
  };
  const write = (content: Element, part: Part): string => blocksOf(content, flowIn(part, true));

  const margins = await marginsOf(main, write);
  const flow = flowIn(main, false);
  const blocks = root.all("body").flatMap(blocksIn);
  const body = joinCode(blocks.map((block) => blockOf(block, flow) + shared.notes.flush(write)).join(""));
  const editors = [...shared.editors].filter(Boolean).join(", ");
  const changes = `[Tracked changes${editors && ` by ${escaped(editors)}`}: {++inserted++}, {--deleted--}]`;
  return file.markdown((shared.editors.size > 0 ? tag("div", changes) : "") + margins + tag("section", body));
}

/** The headers and footers that some page shows. Each text is given once. */
async function marginsOf(main: Part, write: (content: Element, part: Part) => string): Promise<string> {
  const hasEvenPages = isSet((await main.open("settings"))?.root.child("evenAndOddHeaders"));
  const sections = main.root.findAll("sectPr");
  /** A section keeps those of the one before, unless it has its own. */
  const inForce = new Map<string, Element>();
  const passed = new Set<Element>();
  const texts = new Map<string, string>();
  for (const [index, section] of sections.entries()) {
    for (const reference of [...section.all("headerReference"), ...section.all("footerReference")])
      inForce.set(reference.name + reference.attribute("type"), reference);
    for (const reference of inForce.values()) {
      const type = reference.attribute("type") ?? "";
      const isShown = type === "first" ? isSet(section.child("titlePg")) : type !== "even" || hasEvenPages;
      if (!isShown || passed.has(reference)) continue;
      passed.add(reference);
      const part = await main.open(reference.attribute("id"));
      const html = part ? runIn(write(part.root, part)) : "";
      const name = reference.name === "headerReference" ? "Header" : "Footer";
      const label = `[${name}${PAGES[type] ?? ""}${index > 0 ? `, from section ${index + 1}` : ""}] `;
      if (main.file.markdown(html) && !texts.has(name + html)) texts.set(name + html, tag("div", label, html));
    }
  }
  return [...texts.values()].join("");
}

function outlineOf(text: string): string {
  let isCode = false;
  const headings = text.split("\n").flatMap((line, index) => {
    if (line.startsWith("```")) isCode = !isCode;
    return !isCode && /^#{1,6} /.test(line) ? `${index + 1} ${line}` : [];
  });
  return headings.join("\n");
}
