// Languages grow faster than their grammars. Newer syntax is respelt as older syntax of the same length, so that
// the code around it is still outlined and checked. What cannot be respelt is listed in syntax/gaps.ts.
import type { Grammar } from "./languages.ts";
import { blank } from "./preprocess.ts";

type Rewrite = readonly [RegExp, (text: string) => string];

/** Makes a plain name of a word that the grammar takes for a keyword. */
const name = (word: string): string => `_${word.slice(1)}`;
const as =
  (older: string) =>
  (text: string): string =>
    older + blank(text.slice(older.length));
const withoutFirstWord = (text: string): string => text.replace(/^\w+ /, "").padEnd(text.length);

const JAVASCRIPT: Rewrite[] = [
  [/(?<=\bimport )(defer|source)(?= (?!from )[*\w])|(?<=\bimport)\.(defer|source)(?=\()/g, blank],
  [/\baccessor(?= [#\w$])/g, blank],
  [/(?<=\bfor (await )?\()(await )?using(?= \w+ of )|\b(await )?using(?= \w+:)/g, as("const")],
  [/\b(abstract|using|accessor|override|declare)(?=\?? ?[:=(,;)}.<])/g, name],
  // After a line with no semicolon, these would be taken for operators.
  [/\bin(stanceof)?(?=[\d_$?:]| = )/g, name],
];

const RESERVED =
  "(?:break|case|catch|class|const|continue|debugger|default|delete|do|else|export|extends|false|finally|for|function|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof|var|void|while|with)";

/** Reserved words as the names of JSX attributes, imports and exports. Only JavaScript's grammar minds them. */
const UNRESERVED: Rewrite[] = [
  [new RegExp(String.raw`(?<=\s)${RESERVED}(?==["'{]|-[a-z-]+=)`, "g"), name],
  [
    /(?<!export)(?<=[\w"'}]) (default|in)(?= ?\/?>| [\w-]+=["'{])|(?<=<\/?)this(?=\.)/g,
    (word) => word.replace(/\w/, "_"),
  ],
  [new RegExp(String.raw`(?<=\bas )${RESERVED}(?=\s*[,}])|\b${RESERVED}(?= as [\w$]+\s*[,}])`, "g"), name],
];

const TYPESCRIPT: Rewrite[] = [
  ...JAVASCRIPT,
  [/(?<=\bkeyof )readonly\b|(?<=\babstract )override(?= )|\bstatic(?= (readonly )?\[\w+:)/g, blank],
  // A type from another module, which takes no arguments in the grammar.
  [/\bimport\((["'])[^"'\n]*\1\)(?=\.[A-Z])/g, as("_")],
  // The label of a tuple's element.
  [/\b(symbol|object|string|number|boolean|any|unknown|never|readonly|new)(?=\??:)/g, name],
  [/(?<=\btype )as(?=\s*[,}])/g, name],
  // A generic call signature, below a member that has no semicolon.
  [/[ \t](?=<(\w.{0,300}>\(|$))(?<=[\w>\])}'"]\n[ \t]+)/gm, as(";")],
];

const NESTED = String.raw`(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])`;

const REWRITES: Partial<Record<Grammar, Rewrite[]>> = {
  javascript: [...JAVASCRIPT, ...UNRESERVED],
  typescript: TYPESCRIPT,
  tsx: TYPESCRIPT,
  python: [
    // Type parameters with defaults.
    [
      new RegExp(String.raw`(?<=\b(?:type|def|class) \w+\[)${NESTED}{1,2000}(?=\])`, "g"),
      (list) => (list.includes("=") ? blank(list).replace(" ", "T") : list),
    ],
    [/\blazy (import|from)\b/g, withoutFirstWord],
    [/(?<=[=,] )\*(?=[[("'])|(?<=\{)\*\*(?=[^{}\n]* for )/g, blank],
  ],
  "c-sharp": [
    // Collection expressions that are empty, or that look like `a?[0]`.
    [/\[\](?<=([=(,:[]|=>|\s\?|\?\?|\breturn)\s*\[\])/g, as("_")],
    [/(?<=\s\?) (?=\[)/g, as("_")],
    [/\bparams(?= )|(?<=\boperator (checked )?([-+*/%&|^]|<<|>>>?))=|\.\.(?= var )/g, blank],
    [/\ballows ref struct\b/g, as("class")],
    [/\bref(?= partial struct)/g, blank],
    [/(?<=\w )with(?= =|[,;)])/g, name],
    // An assignment through `?.`.
    [/\?(?=[.[][\w.?[\]]{1,200} [-+*/|&?]*= )/g, blank],
  ],
  java: [
    [/(?<=\bcase )((final|@\w+) )+|(?<=[(,] ?)final(?= )|(?<=\bimport )module(?= \w)|@\w+(?= ?\.\.\.)/g, blank],
    // A constructor may run statements before it calls another.
    [/\b(super|this)(?=\()/g, name],
  ],
  rust: [
    [/\bsafe (fn|static)\b|\bunsafe static\b/g, withoutFirstWord],
    [/\btry(?=!)/g, name],
    [/\bfor<[' \w,]+>(?= (move )?\|)|\bwhere(?=;)|(?<=, )\.\.(?= \} = )/g, blank],
    // A negative const argument, and a lifetime as the first bound.
    [/(?<=[<,] ?)-(?=\d+[,>])|(?<=\bdyn )'\w+ \+/g, blank],
  ],
  php: [
    [/\b(public|protected|private)\(set\)|\(void\)|(?<=[(,]\s{0,20})final(?= )/g, blank],
    [/\bclone(?=\()/g, name],
  ],
  lua: [
    [/\bglobal(?= (function |\w+\s*([,=<]|$)))/gm, as("local")],
    [/\bglobal (<\w+> ?)?\*|(?<=\b(local|global) )<\w+>|(?<=\.\.\.)\w+(?=\))/g, blank],
  ],
};

export function downlevel(grammar: Grammar, text: string): string {
  return (REWRITES[grammar] ?? []).reduce(
    (older, [pattern, respell]) => older.replace(pattern, (found) => respell(found)),
    text,
  );
}
