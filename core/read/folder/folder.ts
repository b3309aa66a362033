// What core does with a folder. Its plain listing is a projector's.
import type { Descent } from "../descent.ts";
import type { ReadResult } from "../result.ts";
import { findInFolder } from "./find.ts";
import { mapOfFolder } from "./map.ts";
import { symbolInFolder } from "./symbol.ts";
import { type FolderCall, Traversal } from "./traversal.ts";

/** Answers `find`, `outline` and `symbol=NAME`. */
export function readFolder(descent: Descent, call: FolderCall): Promise<ReadResult> {
  const traversal = new Traversal(descent, call);
  const { part = "", request } = descent.selector;
  const [, key, value] = /^(after|symbol)=(.*)$/s.exec(part) ?? [];
  if (!request.find) return key === "symbol" ? symbolInFolder(traversal, value!) : mapOfFolder(traversal);
  if (part && key !== "after")
    throw new Error("find searches all of a folder. Send no selector, or a subfolder as the path.");
  return findInFolder(traversal, request.find, value);
}
