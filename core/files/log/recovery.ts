import { join, relative } from "node:path";
import { listSome } from "../../messages/words.ts";
import { isLink, statAndRead } from "../in-place.ts";
import { dropFolders, judge, revert, type State } from "../rewrites.ts";
import { digestOf } from "../text-file.ts";
import { decodeCall, type Header } from "./entry.ts";
import type { FinishedCalls } from "./finished-calls.ts";
import { type Active, activeName } from "./owner.ts";
import type { Store } from "./store.ts";

/** Our writes follow the log's at once. A file written later than this may be someone else's work, whatever it holds. */
const OURS_MS = 60_000;

/** A longer list of files ends in a count. */
const NAMED_FILES = 3;
const LISTED_FILES = 20;

/** What recovery did: a short message for the user, and a full one for the model. */
export interface Notice {
  readonly user?: string;
  readonly model?: string;
}

const STATE_WORDS: Record<State, string> = {
  old: "as before the edit",
  new: "holds the whole edit",
  torn: "looks half written",
  changed: "holds other changes, and may be half written",
};

/**
 * Ends an abandoned call, whose files the caller has locked, and returns what to say of it. If it throws or is
 * killed, the entry stays, and the next attempt carries on.
 */
export function settle(
  active: Active,
  header: Header,
  store: Store,
  finished: FinishedCalls,
  cwd: string,
): Notice | undefined {
  const entry = store.read(active.name);
  if (!entry) return undefined;
  const nameOf = ({ realPath }: { realPath: string }): string => relative(cwd, realPath);
  const namesOf = (files: readonly { realPath: string }[]): string => listSome(files.map(nameOf), NAMED_FILES);
  const subject = `An edit of ${namesOf(header.files)} was interrupted`;
  const toBoth = (text: string): Notice => ({ user: text, model: text });
  // Recovery changes no file in these cases, so it tells only the conversation that made the call.
  const toCaller = (text: string): Notice | undefined => (finished.isOwn(header) ? { model: text } : undefined);
  const call = decodeCall(entry);
  if (!call) {
    // No file is touched before its entry is whole, so they should all be old.
    const doubted = header.files.filter(({ realPath, from, mode, sizes, digests }) => {
      const found = statAndRead(from?.realPath ?? realPath, sizes[0] ?? 0, isLink(mode));
      return sizes[0] === null ? found : !found?.bytes || digestOf(found.bytes) !== digests[0];
    });
    const rest = doubted.length > 0 && join(store.root, finished.keep("damaged", entry));
    store.remove(active.name);
    if (!rest) return toCaller(`${subject}. Nothing was written.`);
    return toBoth(
      `${subject}, and its log is damaged. Nothing was touched: check ${namesOf(doubted)}. What is left of the old content is in ${rest}`,
    );
  }

  const files = call.files.map((file) => ({ ...file, ...judge(file, active.kind === "reverting") }));
  if (files.every(({ state }) => state === "new")) {
    for (const file of files) dropFolders(file, "new");
    finished.add(active.name, call, entry.length);
    return toCaller(`${subject}, but all of it was written.`);
  }
  const changed = files.filter(({ state, found, from }) => {
    // A rename does not count as a modification.
    const touched = (from ? found?.stats.ctimeMs : found?.stats.mtimeMs) ?? 0;
    return state === "changed" || (state !== "old" && touched > active.time + OURS_MS);
  });
  if (changed.length > 0) {
    const places = files.map(({ before, state, realPath, found, from }) => {
      const now = `${nameOf({ realPath })}${from ? `, once ${nameOf(from)}` : ""}: ${state === "changed" && !found ? "is gone" : STATE_WORDS[state]}`;
      if (state === "old") return now;
      if (!before) return `${now}; it did not exist before`;
      return `${now}; its old content is in ${join(store.root, finished.keep(realPath, before))}`;
    });
    store.remove(active.name);
    const summary = `${subject}, and ${namesOf(changed)} changed since. Nothing was touched.`;
    return {
      user: `${summary} The old content is in ${join(store.root, "kept")}`,
      model: `${summary}\n${listSome(places, LISTED_FILES, "\n")}`,
    };
  }

  const name = activeName("reverting");
  store.move(active.name, name);
  for (const file of files.toReversed()) if (file.state !== "old") revert(file, file.found);
  for (const file of files) dropFolders(file, "old");
  store.remove(name);
  return files.some(({ state }) => state !== "old")
    ? toBoth(`${subject}. All its files are back as they were before it.`)
    : toCaller(`${subject}. Nothing was written.`);
}
