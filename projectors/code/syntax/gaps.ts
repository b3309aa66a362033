import { type Edited, type Fault, touches } from "../parse/fault.ts";
import type { Grammar } from "../parse/languages.ts";

const TYPES = /\bimport\(|\bglobal \{|^export (=|type \*)|(^|[<,])\s*(in|out) \w|[\w}\]]>+`/;
/** A generic call signature, and an overload of a default export. */
const SIGNATURES = /^\s*<(\w.*>\(|$)|^export default (async )?function ?[(<][^{]*;$/;
const DECORATOR = /(^|\s)@\(/;
const EXPORT_ATTRIBUTES = /\bfrom ["'][^"']*["'] with \{/;
/** A bare `&` in an attribute, or in text. */
const JSX_AMPERSAND = /="[^"]*&|(^|[>}])[^{}();=<>&]*&(?!&)/;

/** Valid code that a grammar rejects. Near it, the grammar's errors prove nothing. */
const GAPS: Partial<Record<Grammar, RegExp[]>> = {
  cpp: [
    // Macros, known by their spelling, by a type for an argument, or by heading a block.
    /\b(?!NULL\b)[A-Z][A-Z\d_]{2,}\b|\b__\w|\*\s*[,)]|, [<>]\)|^\s*(?!if|for\b|while|switch)\w+ ?\(.*\) ?\{$/,
    /^\s*#\s*(?!include)|\\$/,
    // A function's head with a word too many, or with its parameters' types below it.
    /^(?!(static|inline|const|extern|struct|unsigned) )\w+ \w+ .*\(|^\w.*\)$/,
    // A default argument of `{}`, and a bit field with a value.
    /= ?\{\}\s*[,)]|: \d+ ?[={]/,
    // C has keywords of its own, and may use those of C++ as names.
    /\b(template|new|delete|class|operator|namespace)(\s*[=;,).]|->)|\b(new const|restrict|typeof|_[A-Z]\w+)\b/,
    /\b(PRI|SCN)[a-zX]|\b(va_arg|typeid|\w*for_?each\w*) ?\(|, struct \w+,|\b(double|float) complex\b/,
    // Corners of C++, and Qt's sections.
    /\bnew [\w:]+ ?\*|->\*|^\s*(extern )?template (class|struct) |\b(slots|signals):/,
    // C++20 to C++26, and C23.
    /\bif !?consteval\b|\) (pre|post)\(|[[,] ?\.\.\.\w|[{,]\s*\.\w+\{|\^\^|\btemplate for\b|\.\.\.[[;]|= delete\(/,
    /\btypeof_unqual\b|^\s*\w+:$|\((static|constexpr) |\bcase .* \.\.\. /,
  ],
  bash: [
    /[!@+*?]\(/,
    /\$\{\w+:[^}]*\$|\d#\$|<>|\btime [{(]|\bfor \w+ do\b/,
    /\$\{[ |]|\bcoproc\b|;&|<<.*(<<|;)|>.*<<</,
    /\(\(.*,.*\)\)/,
  ],
  "c-sharp": [/^\s*#/, /^\s*extension[<(]/, /\b(out|ref|in|scoped) \w+[,)].*=>/, /(\$@|@\$)".*""/, /\*\(\w+ ?\*+\)/],
  go: [/\bnew\(/, /^func \(.*?\) \w+\[/],
  java: [/\b(case|instanceof) \w+(\.[\w.]+|<.*>)\(/, /\bcase .*( _|\)), /],
  ruby: [/^\s*def .*= \w+[?!]? \S/, /^\s*(\|\||&&|and|or) /, /-> ?\([^)]*;/],
  rust: [/\$[^\w(]|\)[^\w\s,;][*+]/, /([{,] |\|)#\[/, /~/, /\b[A-Z]\w*:[,>]/, /::<.*> \{.*\} =/, /\bstruct \w+ where /],
  php: [/\b(exit|die)\(\w+:/],
  python: [/\{\w+:=[<>^]/, /(:|->) [\w.]+\[.*\]\[/],
  javascript: [EXPORT_ATTRIBUTES, DECORATOR, JSX_AMPERSAND],
  typescript: [EXPORT_ATTRIBUTES, DECORATOR, TYPES, SIGNATURES],
  tsx: [EXPORT_ATTRIBUTES, DECORATOR, TYPES, SIGNATURES, JSX_AMPERSAND],
};

/** Flow, Objective-C in a header, and all CSS, in which a browser skips what it does not know. */
const DIALECTS: Partial<Record<Grammar, RegExp>> = {
  css: /^/,
  javascript: /@flow\b/,
  cpp: /^(@(interface|protocol|class)|#import)\b/m,
};

/** Whether a fault may only be the grammar's ignorance. */
export function isGrammarGap(grammar: Grammar, fault: Fault, lines: string[], edits: readonly Edited[]): boolean {
  const edit = edits.find(({ after }) => touches(fault, after))?.after;
  // C seldom parses cleanly, and recovery from one macro spills far.
  if (grammar === "cpp" && !edit) return true;
  const around = lines.slice(Math.max(0, fault.line - 2), fault.line + 1);
  const suspects = edit ? [...around, ...lines.slice(edit.first - 1, edit.last)] : around;
  return GAPS[grammar]?.some((gap) => suspects.some((line) => gap.test(line))) ?? false;
}

/** Whether the text is in a dialect that the grammar does not read. Only its brackets can be checked. */
export function isDialect(grammar: Grammar, text: string): boolean {
  return DIALECTS[grammar]?.test(text) ?? false;
}
