// YAML and TOML. Their parsers are exact, so the first error is believed.
import { type Edited, type Fault, originOf } from "../parse/fault.ts";
import { Lines } from "../parse/lines.ts";

/** Helm, Jinja, ERB and Maven fill these in before the file is read. */
const TEMPLATE = /(^|[:=-] )[ \t]*(\{\{|@[\w.-]+@)|\{\{-|\{%|<%|\{\{ ?(\.|include |if )/m;

/** The first error of `after` that `before` did not have. */
export async function newDataFault(
  language: "yaml" | "toml",
  before: string,
  after: string,
  edits: readonly Edited[],
): Promise<Fault | undefined> {
  const faultIn = language === "yaml" ? yamlFault : tomlFault;
  const fault = await faultIn(after);
  if (!fault) return undefined;
  // An expression of a workflow, or one inside quotes, is plain text to the format.
  if (TEMPLATE.test(after.replace(/\$\{\{|(?<=[:=-] )(".*"|'.*')/g, "text"))) return undefined;
  const old = await faultIn(before);
  // Nothing is known of the text past an old error.
  return old && originOf(fault.line, edits).last >= old.line ? undefined : fault;
}

async function tomlFault(text: string): Promise<Fault | undefined> {
  const error = (await import("../outline/data/toml.ts")).tomlError(text);
  return error && { line: error.line, what: error.message.split("\n")[0]!.replace("Invalid TOML document: ", "") };
}

async function yamlFault(text: string): Promise<Fault | undefined> {
  const { isScalar, parseAllDocuments, visit } = await import("yaml");
  const flaws: [offset: number, what: string][] = [];
  // The library's own search for repeated keys is quadratic, and it follows aliases only when it builds the values.
  for (const document of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false })) {
    for (const { pos, message } of document.errors)
      flaws.push([pos[0], message.replace(/^\w/, (first) => first.toLowerCase())]);
    const anchors = new Set<string | undefined>();
    visit(document, {
      Alias(_, { source, range }) {
        if (!anchors.has(source)) flaws.push([range![0], `no anchor for *${source}`]);
      },
      Value: (_, { anchor }) => void anchors.add(anchor),
      Map(_, { anchor, items }) {
        anchors.add(anchor);
        const seen = new Set<string>();
        for (const { key } of items) {
          if (!isScalar(key) || key.source === "<<") continue;
          // Most programs read keys as text, in which 1.1 and 1.10 differ.
          const spelling = `${typeof key.value} ${key.source}`;
          if (seen.has(spelling)) flaws.push([key.range![0], `repeated key ${JSON.stringify(key.source)}`]);
          seen.add(spelling);
        }
      },
    });
  }
  const [first] = flaws.sort((a, b) => a[0] - b[0]);
  return first && { line: new Lines(text).at(first[0]), what: first[1] };
}
