// The law of names as places: deleting or moving one declaration changes no other, and brings no syntax error unnoted.
import type { Change, Compute, Located, Outline, Range, TextFile } from "../../core/api.ts";
import { Document } from "../../core/text/document.ts";
import declarationsOf from "../../projectors/code/outline/declarations.ts";
import { outline } from "../../projectors/code/outline/index.ts";
import type { Declaration } from "../../projectors/code/outline/types.ts";
import { codeOf } from "../../projectors/code/parse/component.ts";
import { type Grammar, type Language, languageOf } from "../../projectors/code/parse/languages.ts";
import { parse } from "../../projectors/code/parse/parser.ts";
import { syntax } from "../../projectors/code/syntax/index.ts";

export interface Trial {
  readonly what: string;
  readonly outcome: "refused" | "clean" | "noted" | "breach";
  readonly why?: string;
}

const [projector, guard] = [outline(), syntax({ bounds: { timeoutMs: 60_000 } })];
const { signal } = new AbortController();
/** In this process, which has the parsers loaded already. */
export const compute: Compute = async (module, argument) => (await import(module.href)).default(argument);

export function fileOf(path: string, content: string): TextFile {
  return { path, realPath: path, document: Document.parse(content), digest: "", size: 0, encoding: "UTF-8" };
}

export async function locateIn(file: TextFile, place: string): Promise<Extract<Located, { lines: Range }> | undefined> {
  return (await projector.locate!(place, file, { bounds: projector.bounds, signal, compute })) as never;
}

export async function outlineIn(file: TextFile): Promise<Outline> {
  return (await projector.outline!(file, { bounds: projector.bounds, signal, compute }))!;
}

export async function noteOn(file: TextFile, change: Change): Promise<string | undefined> {
  const write = { origin: "edit", editor: "trial", file, change } as const;
  const verdict = await guard.check(write, { bounds: { ...guard.bounds, timeoutMs: 60_000 }, signal, compute });
  return verdict && "note" in verdict ? verdict.note : undefined;
}

/** Deletes a declaration by its name or, with `before`, moves it above that line. */
export async function take(file: TextFile, name: string, before?: number): Promise<Change> {
  const { document } = file;
  const { lines, mend } = (await locateIn(file, `symbol=${name}`))!;
  const newLines = linesOf(document, lines);
  const change = document.splice([
    { startLine: lines[0], deleteCount: newLines.length, newLines: [] },
    ...(before ? [{ startLine: before, deleteCount: 0, newLines }] : []),
  ]);
  return mend ? mend(change, { signal, compute }) : change;
}

/** Deletes up to `count` declarations, one at a time, and moves each beside one of its siblings. */
export async function tryDeclarations(
  file: TextFile,
  count: number,
  below: (limit: number) => number,
): Promise<Trial[]> {
  const language = languageOf(file.path, file.document.text)!;
  const all = await declarationsIn(language, file.document);
  const wasBroken = await isBroken(language, file.document);
  const left = [...all];
  const trials: Trial[] = [];
  while (left.length > 0 && all.length - left.length < count) {
    const taken = left.splice(below(left.length), 1)[0]!;
    const name = taken.path.join(".");
    const located = await locateIn(file, `symbol=${name}`).catch(() => undefined);
    if (!located?.lines) {
      trials.push({ what: name, outcome: "refused", why: taken.obstacle });
      continue;
    }
    const siblings = all.filter(
      (other) => other !== taken && !other.obstacle && areSiblings(taken, other, all, file.document),
    );
    const sibling = siblings.length > 0 ? siblings[below(siblings.length)] : undefined;
    for (const before of sibling ? [undefined, below(2) ? sibling.first : sibling.last + 1] : [undefined]) {
      const change = await take(file, name, before);
      const others = all.filter(
        (other) =>
          !overlap(other, taken) ||
          (before && other.first >= taken.first && other.last <= taken.last && other.path.length >= taken.path.length),
      );
      const lost = others.find(missingFrom(change, await declarationsIn(language, change.after)));
      const broke = !wasBroken && (await isBroken(language, change.after));
      const noted = await noteOn(file, change);
      const why = lost ? `changed ${lost.label} (${lost.first}-${lost.last})` : broke ? "broke the syntax" : undefined;
      const what = before ? `move ${name} above line ${before}` : `delete ${name}`;
      trials.push({ what, outcome: noted ? "noted" : why ? "breach" : "clean", why: noted ?? why });
    }
  }
  return trials;
}

function linesOf(document: Document, [first, last]: Range): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => document.line(first + index));
}

async function declarationsIn(language: Language, { text }: Document): Promise<readonly Declaration[]> {
  return (await declarationsOf({ language, text, depth: projector.bounds.depth })).declarations;
}

function overlap(a: Declaration, b: Declaration): boolean {
  // Two declarations side by side on one line overlap too, but neither holds the other, so both must survive.
  const holds = (outer: Declaration, inner: Declaration): boolean =>
    outer.first <= inner.first && inner.last <= outer.last && outer.path.every((name, at) => inner.path[at] === name);
  return holds(a, b) || holds(b, a);
}

/** Neighbours of one kind in one body, where a move makes sense. */
function areSiblings(a: Declaration, b: Declaration, all: readonly Declaration[], document: Document): boolean {
  const parentOf = (child: Declaration): Declaration | undefined =>
    all.findLast((other) => other.path.length === child.path.length - 1 && overlap(other, child));
  // Its indentation, and its level of heading or the bracket of a TOML table.
  const kindOf = ({ first, last, label, listed }: Declaration): string => {
    const line = linesOf(document, [first, last]).find((text) => !/^\s*#/.test(text)) ?? "";
    return [listed, /^#* /.exec(label), document.line(first).search(/\S/), /^\[\[?[a-z]/.test(line)].join();
  };
  return a.path.length === b.path.length && kindOf(a) === kindOf(b) && parentOf(a) === parentOf(b);
}

/** Compares text, separators apart, since a position in a list is a name that any move changes. */
function missingFrom({ before, after }: Change, now: readonly Declaration[]): (old: Declaration) => boolean {
  const textOf = (document: Document, { first, last, path }: Declaration): string =>
    `${path.length} ${linesOf(document, [first, last])
      .join("\n")
      .replace(/[,;](?=\s*(\/[/*].*|--.*)?$)/, "")}`;
  const texts = new Set(now.map((declaration) => textOf(after, declaration)));
  // An object literal that has become short no longer lists its members.
  const isUnlisted = (old: Declaration): boolean =>
    Boolean(old.listed) &&
    after.text.includes(linesOf(before, [old.first, old.last]).join("\n")) &&
    !now.some(({ label }) => label === old.label);
  return (old) => !texts.has(textOf(before, old)) && !isUnlisted(old);
}

async function isBroken(language: Language, { text }: Document): Promise<boolean> {
  if (["markdown", "json", "yaml", "toml"].includes(language))
    return Boolean((await declarationsOf({ language, text, depth: 1 })).unparsed);
  const { grammar, code } = codeOf(language as Grammar, text);
  const { tree } = await parse(grammar, `${code}\n`);
  const { hasError } = tree.rootNode;
  tree.delete();
  return hasError;
}
