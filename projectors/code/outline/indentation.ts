// An outline of any text, from its indentation. It is a guess, so it serves reading only.
import { clip } from "../../../core/api.ts";
import type { Lines } from "../parse/lines.ts";
import type { Declaration, Declared } from "./types.ts";

const LABEL_LENGTH = 80;
/** Comments and annotations, which go with the line below them. */
const LEADER = /^(\/[/*]|\*|--|#(?!\w)|;|%|<!--|@[\w.:]+(\(.*\))?$)/;
/** These may stand at the margin, whatever block they are in. */
const DIRECTIVE = /^#(if|el|end)/;
/** At a block's own depth, these go on with it or end it. */
const FOLLOWER = /^([{})\]]|<\/|\/?>|(end|fi|done|esac|else|where)\b)/i;
/** Steps of a program. They are no names, and neither is anything in them. */
const STEP =
  /^([.?&|+(["']|(if|else|for|foreach|while|do|switch|when|guard|try|catch|defer|return|throw|import|package|using)\b(?! ?=))/;
/** What a function holds is no name either. */
const FUNCTION = /^([\w@]+ )*(fun|func|fn|def|function|sub|init|subscript)\b/;
/** Where the words that name a thing stop. */
const TAIL = /\s*([({[=;,]|:(?!\w)|(?<=\w)<|\s(as|on|is|where|extends|implements|by)\b).*/i;

/** In SQL a statement goes on at the margin up to its semicolon, which `isSql` allows for. */
export function blocksOf(lines: Lines, depth: number, isSql: boolean): Declared {
  const declarations: Declaration[] = [];
  const textOf = (line: number): string => lines.line(line).trim();
  const nextFilled = (line: number, end: number): number => {
    while (line <= end && (textOf(line) === "" || DIRECTIVE.test(textOf(line)))) line++;
    return line;
  };

  const lastOf = (head: number, end: number): number => {
    const indent = lines.indentOf(head);
    let [last, isQuoted] = [head, false];
    for (let next = nextFilled(head + 1, end); next <= end; last = next, next = nextFilled(next + 1, end)) {
      if (isSql && (textOf(last).match(/\$\w*\$/g)?.length ?? 0) % 2 === 1) isQuoted = !isQuoted;
      const goesOn =
        isSql && indent === 0 && (isQuoted || (next === last + 1 && !/(;|^go)\s*(--.*)?$/i.test(textOf(last))));
      const step = lines.indentOf(next) - indent;
      if (!goesOn && (step < 0 || (step === 0 && !FOLLOWER.test(textOf(next))))) break;
    }
    return last;
  };

  const add = (from: number, end: number, above: readonly string[]): void => {
    let leader: number | undefined;
    let isFirst = true;
    for (let line = from; line <= end; line++) {
      const text = textOf(line);
      const isBreak = text === "" || DIRECTIVE.test(text);
      if (isBreak || LEADER.test(text)) {
        leader = isBreak ? undefined : (leader ?? line);
        isFirst = true;
        continue;
      }
      const last = FOLLOWER.test(text) ? line : lastOf(line, end);
      // Of a run of single lines, the first stands for all.
      const isListed = (last > line || (isFirst && above.length < 2)) && /\p{L}/u.test(text);
      if (isListed && !STEP.test(text) && !FOLLOWER.test(text)) {
        const label = labelOf(text, last > line ? textOf(nextFilled(line + 1, last)) : "");
        const path = [...above, nameIn(label)];
        const isFunction = FUNCTION.test(label);
        const isValue = last === line || (above.length > 0 && /^[^(<]* = /.test(text));
        declarations.push({ path, label, first: leader ?? line, last, minor: isValue && !isFunction });
        if (path.length < depth && !isSql && !isFunction && !isValue)
          add(afterParameters(lines, line, last), last, path);
      }
      [leader, isFirst, line] = [undefined, last > line || text === "{", last];
    }
  };
  add(1, lines.all.length, []);
  return { declarations };
}

/** A tag with no attributes is told from its like by the text of its first child. */
function labelOf(head: string, next: string): string {
  const title = /^<[\w:.-]+>$/.test(head) ? /^<[\w:.-]+>([^<]+)</.exec(next)?.[1] : undefined;
  const text = [clip(head, 4 * LABEL_LENGTH), title].join(" ").replace(/\s+/g, " ");
  return clip(text.replace(/[ {([=:;,]+$/, ""), LABEL_LENGTH);
}

/** `aws_vpc.main` for `resource "aws_vpc" "main"`, `add` for `fun add(item: Item)`, and a tag's `name` or else the tag. */
function nameIn(label: string): string {
  if (label.startsWith("<"))
    return /\b(?:name|id)=["']([^"']+)/.exec(label)?.[1] ?? /[\w:.-]+/.exec(label)?.[0] ?? label;
  const head = label.replace(/@\w+(\([^()]*\))? /g, "").replace(TAIL, "");
  const quoted = [...head.matchAll(/["`]([^"`]+)["`]/g)].map((match) => match[1]);
  return quoted.join(".") || head.split(" ").at(-1) || label;
}

/** The line after a list of parameters that is spread over several. */
function afterParameters(lines: Lines, head: number, last: number): number {
  let line = head + 1;
  if (!lines.line(head).trimEnd().endsWith("(")) return line;
  while (line < last && lines.indentOf(line) !== lines.indentOf(head)) line++;
  return line + 1;
}
