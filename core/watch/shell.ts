/** One simple command: its words, and the `cd` arguments that lead to its folder. */
export interface ShellCommand {
  readonly words: readonly string[];
  readonly folders: readonly string[];
}

const TOKEN = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;&|()<>'"\\])+|[;&|()\n]/gs;

function unquote(word: string): string {
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
  );
}

/** Reads a command line only as far as is needed to guess which files it names. Nothing is expanded. */
export function commandsIn(line: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const outer: string[][] = [];
  let folders: string[] = [];
  let words: string[] = [];
  for (const token of [...(line.match(TOKEN) ?? []), ";"]) {
    if (!/^[;&|()\n]$/.test(token)) {
      words.push(unquote(token));
      continue;
    }
    if (words[0] === "cd" || words[0] === "pushd")
      folders = [...folders, words.slice(1).find((word) => !/^-./.test(word)) ?? "~"];
    else if (words[0] === "git" && words[1] === "-C") commands.push({ words, folders: [...folders, words[2] ?? "."] });
    else if (words.length > 0) commands.push({ words, folders });
    if (token === "(") outer.push(folders);
    if (token === ")") folders = outer.pop() ?? folders;
    words = [];
  }
  return commands;
}
