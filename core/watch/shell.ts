/** One simple command: its words, and the `cd` arguments that lead to its folder. */
export interface ShellCommand {
  readonly words: readonly string[];
  readonly folders: readonly string[];
  /** Commands that pipes join have the same one. */
  readonly pipeline: number;
}

const TOKEN = /\d?>&\d|(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;&|()<>'"\\])+|[;&|()\n]/gs;

function unquote(word: string): string {
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\$`])/g, "$1"),
  );
}

/** Reads a command line only as far as is needed to guess which files it names. Nothing is expanded. */
export function commandsIn(line: string, shell: "bash" | "powershell" = "bash"): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const outer: string[][] = [];
  let folders: string[] = [];
  let words: string[] = [];
  let pipeline = 0;
  for (const token of [...((shell === "bash" ? line : line.replaceAll("\\", "/")).match(TOKEN) ?? []), ";"]) {
    if (!/^[;&|()\n]$/.test(token)) {
      if (!/^\d?>&\d$/.test(token)) words.push(unquote(token));
      continue;
    }
    if (/^(cd|pushd|sl|(set|push)-location)$/i.test(words[0] ?? ""))
      folders = [...folders, words.slice(1).find((word) => !/^-./.test(word)) ?? "~"];
    else if (words[0] === "git" && words[1] === "-C")
      commands.push({ words, pipeline, folders: [...folders, words[2] ?? "."] });
    else if (words.length > 0) commands.push({ words, pipeline, folders });
    if (token !== "|") pipeline++;
    if (token === "(") outer.push(folders);
    if (token === ")") folders = outer.pop() ?? folders;
    words = [];
  }
  return commands;
}

/** Whether a pipeline numbers lines after a command that may have dropped some above them. */
export function renumbers(commands: readonly Pick<ShellCommand, "words">[]): boolean {
  const numbering = commands.findLastIndex(
    ({ words: [name, ...rest] }) =>
      name === "nl" || (/^(cat|e?grep|rg)$/.test(name!) && rest.some((word) => /^-\w*n|^--(line-)?number$/.test(word))),
  );
  return commands.some(({ words: [name] }, at) => at < numbering && name !== "cat" && name !== "head");
}
