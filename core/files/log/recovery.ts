import { join, relative } from "node:path";
import { type Found, isTorn, look, putBack, type Rewrite, removeFolders } from "../in-place.ts";
import { decodeCall, digestOf, type Header } from "./entry.ts";
import type { History } from "./history.ts";
import { type Active, activeName } from "./owner.ts";
import type { Store } from "./store.ts";

/** Our writes follow the log's at once. A file written later than this may be someone else's work, whatever it holds. */
const OURS_MS = 60_000;

export type State = "old" | "new" | "torn" | "changed";

const STATE_WORDS: Record<State, string> = {
  old: "as before the edit",
  new: "holds the whole edit",
  torn: "looks half written",
  changed: "holds other changes, and may be half written",
};

export function judge(file: Rewrite, reverting: boolean): { state: State; found?: Found } {
  const { before, after } = file;
  const found = look(file.realPath, Math.max(before?.length ?? 0, after?.length ?? 0));
  const holds = (bytes?: Buffer): boolean => (bytes ? Boolean(found?.bytes?.equals(bytes)) : !found);
  if (holds(before)) return { state: "old", found };
  if (holds(after)) return { state: "new", found };
  return { state: found?.bytes && isTorn(found.bytes, file, reverting) ? "torn" : "changed", found };
}

/**
 * Ends an abandoned call, whose files the caller has locked, and returns what to tell the user. If it throws or is
 * killed, the entry stays, and the next attempt carries on.
 */
export function settle(
  active: Active,
  header: Header,
  store: Store,
  history: History,
  cwd: string,
): string | undefined {
  const entry = store.read(active.name);
  if (!entry) return undefined;
  const nameOf = ({ realPath }: { realPath: string }): string => relative(cwd, realPath);
  const subject = `An edit of ${header.files.map(nameOf).join(", ")} was interrupted`;
  const call = decodeCall(entry);
  if (!call) {
    // No file is touched before its entry is whole, so they should all be old.
    const doubted = header.files.filter(({ realPath, sizes, digests }) => {
      const found = look(realPath, sizes[0] ?? 0);
      return sizes[0] === null ? found : !found?.bytes || digestOf(found.bytes) !== digests[0];
    });
    const rest = doubted.length > 0 && join(store.root, history.keep("damaged", entry));
    store.remove(active.name);
    if (!rest) return undefined;
    return `${subject}, and its log is damaged. Nothing was touched: check ${doubted.map(nameOf).join(", ")}. What is left of the old content is in ${rest}`;
  }

  const files = call.files.map((file) => ({ ...file, ...judge(file, active.kind === "reverting") }));
  if (files.every(({ state }) => state === "new")) {
    for (const { after, folders } of files) if (!after) removeFolders(folders);
    history.add(active.name, call, entry.length);
    return undefined;
  }
  const changed = files.filter(
    ({ state, found }) =>
      state === "changed" || (state !== "old" && (found?.stats.mtimeMs ?? 0) > active.time + OURS_MS),
  );
  if (changed.length > 0) {
    const places = files.map(({ before, state, realPath, found }) => {
      const now = `${nameOf({ realPath })}: ${state === "changed" && !found ? "is gone" : STATE_WORDS[state]}`;
      if (state === "old") return now;
      if (!before) return `${now}; it did not exist before`;
      return `${now}; its old content is in ${join(store.root, history.keep(realPath, before))}`;
    });
    store.remove(active.name);
    return `${subject}, and ${changed.map(nameOf).join(", ")} changed since. Nothing was touched.\n${places.join("\n")}`;
  }

  const name = activeName("reverting");
  store.move(active.name, name);
  for (const file of files.toReversed()) if (file.state !== "old") putBack(file, file.found);
  for (const { before, folders } of files) if (!before) removeFolders(folders);
  store.remove(name);
  return files.some(({ state }) => state !== "old")
    ? `${subject}. All its files are back as they were before it.`
    : undefined;
}
