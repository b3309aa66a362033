import { type Change, type Document, type EditBounds, type Plan, Refusal, type TextFile } from "../../core/api.ts";
import { assertWithin, splitLines } from "../../core/editing.ts";
import { hunksOf } from "./hunks.ts";
import { placeHunks } from "./place.ts";
import { quote, type Section } from "./sections.ts";

/** `files` has one for each section but those that delete. A second section for a file sees the result of the first. */
export function planPatch(sections: readonly Section[], files: readonly TextFile[], bounds: EditBounds): Plan[] {
  const changes = new Map<TextFile, Change>();
  const faults: [file: TextFile, message: string][] = [];
  for (const [index, section] of sections.filter(({ action }) => action !== "Delete").entries()) {
    const file = files[index]!;
    const earlier = changes.get(file);
    try {
      if (section.action === "Add" && (earlier || !file.missing)) throw new Error(whyNotAdded(file));
      const change = changeOf(section, file, earlier?.after ?? file.document, bounds);
      changes.set(file, earlier?.compose(change) ?? change);
    } catch (error) {
      faults.push([file, `${section.path}: ${(error as Error).message}`]);
    }
  }
  if (faults.length === 0) return [...changes].map(([file, change]) => ({ file, change }));
  const quotes = faults.map(([file]) => file).filter(({ missing }) => !missing);
  throw new Refusal("place", faults.map(([, message]) => message).join("\n"), { quotes });
}

function whyNotAdded({ renamedTo }: TextFile): string {
  return renamedTo
    ? "this patch also renames it. Add it in a second patch."
    : 'it exists. Send "*** Update File", or to replace all of it, "*** Delete File" before this.';
}

function changeOf({ action, rows, to }: Section, { opaque }: TextFile, document: Document, bounds: EditBounds): Change {
  if (action !== "Update") {
    const bare = rows.find((row) => !row.startsWith("+"));
    if (bare !== undefined) throw new Error(`${quote(bare)} must start with +, as every line of a new file does.`);
    const newLines = splitLines(rows.map((row) => row.slice(1)));
    return document.splice([{ startLine: 1, deleteCount: document.lineCount, newLines }]);
  }
  const hunks = hunksOf(rows);
  if (!to && hunks.every(({ splices }) => splices.length === 0)) throw new Error("its update has no - or + line.");
  if (opaque && hunks.length > 0) throw new Error(`it is ${opaque}. It can be renamed, with no hunk.`);
  assertWithin(bounds, "changes", hunks.length);
  const starts = hunks.length > 0 ? placeHunks(hunks, document) : [];
  const splices = hunks
    .flatMap(({ splices }, index) =>
      splices.map(({ startLine, deleteCount, newLines }) => ({
        startLine: starts[index]! + startLine,
        deleteCount,
        newLines: splitLines(newLines),
      })),
    )
    .sort((a, b) => a.startLine - b.startLine || a.deleteCount - b.deleteCount);
  const clash = splices.find(
    ({ startLine, deleteCount }, at) => startLine + deleteCount > (splices[at + 1]?.startLine ?? Infinity),
  );
  if (clash) throw new Error(`two hunks change line ${clash.startLine}. Join them.`);
  return document.splice(splices);
}
