// A finished call keeps its files' whole old content only until the new content is safely on disk.
import fs from "node:fs";
import { uptime } from "node:os";
import { dirname, join } from "node:path";
import { errorCode } from "../../messages/words.ts";
import { judge } from "../rewrites.ts";
import { type Call, decodeCall, headerOf } from "./entry.ts";
import { type FinishedCalls, nameOf, type Stored } from "./finished-calls.ts";
import { activeName } from "./owner.ts";
import type { Notice } from "./recovery.ts";
import { encodeShrunk, shrinkCall } from "./shrunk-entry.ts";
import { quietly, type Store, sync } from "./store.ts";

const { O_RDONLY, O_RDWR, O_NONBLOCK } = fs.constants;
/** Windows flushes only what is open for writing. Elsewhere that would wake file watchers. */
const TO_SYNC = process.platform === "win32" ? O_RDWR : O_RDONLY | O_NONBLOCK;
/** Any other error means that there is nothing of ours to flush, as when the file has gone. */
const NOT_FLUSHED = ["EIO", "ENOSPC", "EDQUOT"];

/** If it throws or is killed, the whole entry stays, and the next attempt starts again. */
export async function shrink(stored: Stored, store: Store, finished: FinishedCalls): Promise<Notice | undefined> {
  const entry = store.read(stored.name);
  const header = entry && headerOf(entry);
  if (!entry || header === "foreign") return undefined;
  const call = decodeCall(entry);
  for (const path of pathsToSync(call)) await syncPath(path);
  // A damaged entry leaves an empty one, so that undo does not pass over it in silence.
  const shrunk = call ? encodeShrunk(await shrinkCall(call)) : Buffer.alloc(0);
  const draft = activeName("draft");
  try {
    await store.writeDurably(draft, [shrunk]);
    // It may have been undone meanwhile.
    if (!store.has(stored.name)) return undefined;
    const notice = call && keepUnflushed(call, stored.time / 1000, store, finished);
    store.move(draft, nameOf({ ...stored, size: shrunk.length, isShrunk: true }));
    store.remove(stored.name);
    return notice;
  } finally {
    quietly(() => store.remove(draft));
  }
}

/** A name that comes or goes is on disk only once its folder is. */
function pathsToSync(call: Call | undefined): Set<string> {
  return new Set(
    call?.files.flatMap(({ realPath, before, after, folders, from }) => {
      const names = before && after && !from ? [] : [realPath, from?.realPath ?? realPath, ...folders];
      return [realPath, ...names.map((name) => dirname(name))];
    }),
  );
}

async function syncPath(path: string): Promise<void> {
  try {
    const fd = fs.openSync(path, TO_SYNC);
    await sync(fd).finally(() => fs.closeSync(fd));
  } catch (error) {
    if (NOT_FLUSHED.includes(errorCode(error))) throw error;
  }
}

/** If the machine went down before a file was flushed, this entry may hold the only sound copy of it. */
function keepUnflushed({ files }: Call, time: number, store: Store, finished: FinishedCalls): Notice | undefined {
  if (time > Date.now() - uptime() * 1000) return undefined;
  const rows = files.flatMap((file) => {
    const { state, found } = judge(file, false);
    const wasWrittenSince = !found || found.stats.mtimeMs > time;
    if (!file.before || wasWrittenSince || state === "old" || state === "new") return [];
    const kept = join(store.root, finished.keep(file.realPath, file.before));
    return `${file.realPath} may be half written: the machine went down just after its last edit. Its old content is in ${kept}`;
  });
  return rows.length > 0 ? { user: rows.join("\n") } : undefined;
}
