// Parses a file once for a call, and keeps the last few results: what one edit leaves, the next one starts from.
import type { Compute, TextFile } from "../../../core/api.ts";
import type { Source } from "./declarations.ts";
import { Symbols } from "./symbols.ts";
import type { Declared } from "./types.ts";

const DECLARATIONS = new URL("./declarations.ts", import.meta.url);
const KEPT = { results: 3, characters: 512 << 10 };

/** By the elements that were looked for. */
const byFile = new WeakMap<TextFile, Map<string | undefined, Promise<Symbols>>>();
let recent: readonly { readonly source: Source; readonly symbols: Symbols }[] = [];

export function parseOnce(file: TextFile, source: Source, compute: Compute): Promise<Symbols> {
  const own = byFile.get(file) ?? new Map();
  byFile.set(file, own);
  if (!own.has(source.toward)) {
    own.set(source.toward, parse(source, compute));
    own.get(source.toward).catch(() => own.delete(source.toward));
  }
  return own.get(source.toward);
}

async function parse(source: Source, compute: Compute): Promise<Symbols> {
  const keys = Object.keys(source) as (keyof Source)[];
  const known = recent.find((other) => keys.every((key) => other.source[key] === source[key]));
  if (known) return known.symbols;
  const symbols = new Symbols(await compute<Declared>(DECLARATIONS, source));
  if (source.text.length <= KEPT.characters) recent = [{ source, symbols }, ...recent].slice(0, KEPT.results);
  return symbols;
}
