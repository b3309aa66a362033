import { estimateTokens } from "../../text/tokens.ts";
import type { Traversal } from "./traversal.ts";

/** A map never lists more of one folder's files or subfolders. The folder that was asked for may take more of it. */
const WIDTHS = { root: 400, other: 60 };

/** A folder as a map shows it. It starts closed, as one row with a count. */
export class Branch {
  readonly prefix: string;
  /** What it adds to its parent's name. A chain of folders that hold nothing else is one branch. */
  readonly label: string;
  readonly parent: Branch | undefined;
  readonly children: Branch[] = [];
  /** Tests come last. */
  files: string[];
  /** Its files at any depth. */
  total = 0;
  /** How many of `files` and of `children` are listed. */
  shownFiles = 0;
  shownChildren = 0;
  /** What each file is shown to declare. */
  readonly names = new Map<string, string>();

  constructor(prefix: string, files: readonly string[], parent?: Branch) {
    this.prefix = prefix;
    this.label = prefix.slice(parent?.prefix.length);
    this.parent = parent;
    this.files = files.toSorted((a, b) => Number(isTest(a)) - Number(isTest(b))).slice(0, this.width);
    parent?.children.push(this);
    this.addToTotal(files.length);
  }

  get width(): number {
    return this.parent ? WIDTHS.other : WIDTHS.root;
  }

  get depth(): number {
    return this.parent ? this.parent.depth + 1 : 0;
  }

  get listed(): Branch[] {
    return this.children.slice(0, this.shownChildren);
  }

  remove(file: string): void {
    this.files = this.files.filter((other) => other !== file);
    this.shownFiles--;
    this.addToTotal(-1);
  }

  /** The files at any depth that neither a name nor a count in its rows stands for. */
  get unlisted(): number {
    return this.listed.reduce((rest, { total }) => rest - total, this.total - this.shownFiles);
  }

  rows(indent = ""): string[] {
    const files = this.files.slice(0, this.shownFiles);
    const bare = files.filter((file) => !this.names.has(file));
    const named = files.filter((file) => this.names.has(file));
    return [
      ...(bare.length > 0 ? [indent + bare.map(quoteIfOdd).join(" ")] : []),
      ...named.map((file) => `${indent}${quoteIfOdd(file)}: ${this.names.get(file)}`),
      ...this.listed.flatMap((child) => [
        indent + quoteIfOdd(child.label) + (child.unlisted > 0 ? ` (${child.unlisted})` : ""),
        ...child.rows(`${indent} `),
      ]),
    ];
  }

  get tokens(): number {
    return estimateTokens(this.rows().join("\n"));
  }

  private addToTotal(files: number): void {
    this.total += files;
    this.parent?.addToTotal(files);
  }
}

/** Walks the whole folder, or as much as the deadline allows. */
export async function growTree(traversal: Traversal): Promise<Branch> {
  const open: Branch[] = [];
  for await (const { prefix, files, folders, skipped } of traversal.folders()) {
    for (const { name, why } of skipped) traversal.skips.add(why, traversal.fileNamed(prefix + name).path);
    while (open.length > 0 && !prefix.startsWith(open.at(-1)!.prefix)) open.pop();
    if (prefix === "" || files.length > 0 || folders.length !== 1) open.push(new Branch(prefix, files, open.at(-1)));
    if (!traversal.isLate) continue;
    traversal.stoppedAfter = prefix;
    break;
  }
  return open[0]!;
}

export function isTest(file: string): boolean {
  return /^test_|[._](test|spec)\./.test(file);
}

/** Names on a row have a space between them. */
export function quoteIfOdd(name: string): string {
  return /[\s"\p{Cc}]/u.test(name) ? JSON.stringify(name) : name;
}
