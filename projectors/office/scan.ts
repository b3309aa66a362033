import { posix } from "node:path";
import type { Input, Scan, Section } from "../../core/api.ts";
import type { OfficeBounds } from "./bounds.ts";
import { Package } from "./file/package.ts";
import { readerOf } from "./open.ts";

/** Runs in the isolated process. Gives the document's text, and then the files that are embedded in it. */
export default async function* scan(input: Input<OfficeBounds> & Scan): AsyncIterable<Section> {
  const file = await Package.open(input);
  yield* (await readerOf(file))?.scan(input.from) ?? [];
  for (const skipped of file.faults) yield { skipped };
  for (const part of file.embedded) yield { part, inner: { name: posix.basename(part), bytes: file.bytes(part) } };
}
