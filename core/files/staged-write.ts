import { randomUUID } from "node:crypto";
import { constants, type Stats } from "node:fs";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readWhole } from "./input.ts";
import { causeOf, errorCode } from "./paths.ts";

/** A file could be neither written nor put back. */
export class TornFile extends Error {}

/** New bytes for one file, ready to take the place of the old ones. */
export interface StagedWrite {
  /** On failure the file holds its old bytes, unless the error is a `TornFile`. */
  apply(): Promise<void>;
  discard(): Promise<void>;
}

const IN_PLACE = constants.O_RDWR | constants.O_NOFOLLOW;

/** The folder takes no new file, or the new one cannot have the old one's owner. */
const CANNOT_STAGE = ["EACCES", "EPERM", "EROFS", "EINVAL", "ENOTSUP"];
/** The file is a mount point, or something holds its name. */
const CANNOT_RENAME = ["EBUSY", "EXDEV", "EPERM", "EACCES"];

/** Stages `next` beside the file, for a rename. Where a rename would change what the file is, it is written in place. */
export async function stageWrite(realPath: string, stats: Stats, previous: Buffer, next: Buffer): Promise<StagedWrite> {
  const inPlace: StagedWrite = { apply: () => overwrite(realPath, previous, next), discard: async () => {} };
  if (stats.nlink > 1) return inPlace;

  const staged = join(dirname(realPath), `.pi-splice-${randomUUID()}.tmp`);
  let pending = true;
  const discard = async (): Promise<void> => {
    if (pending) await rm(staged, { force: true }).catch(() => {});
  };
  try {
    await stage(staged, stats, next);
  } catch (error) {
    await discard();
    if (CANNOT_STAGE.includes(errorCode(error))) return inPlace;
    throw error;
  }
  return {
    discard,
    async apply() {
      try {
        await rename(staged, realPath);
        pending = false;
      } catch (error) {
        if (!CANNOT_RENAME.includes(errorCode(error))) throw error;
        await inPlace.apply();
      }
    },
  };
}

async function stage(path: string, { uid, gid, mode }: Stats, bytes: Buffer): Promise<void> {
  const handle = await open(path, "wx", 0o600);
  try {
    await handle.writeFile(bytes);
    const own = await handle.stat();
    if (own.uid !== uid || own.gid !== gid) await handle.chown(uid, gid);
    // After chown, which clears the set-id bits.
    await handle.chmod(mode & 0o7777);
  } finally {
    await handle.close();
  }
}

async function overwrite(path: string, previous: Buffer, next: Buffer): Promise<void> {
  const handle = await open(path, IN_PLACE);
  try {
    // Growing first means that a full disk stops the write before any old byte is lost.
    await writeFrom(handle, next, previous.length);
    await writeFrom(handle, next.subarray(0, previous.length), 0);
    await handle.truncate(next.length);
    // A network file system may report a failed write only now.
    await handle.close();
  } catch (error) {
    await handle.close().catch(() => {});
    await restore(path, previous).catch(() => {
      throw new TornFile(causeOf(error));
    });
    throw error;
  }
}

/** Writes only up to the last byte that differs, since whatever stopped the write may stop this one further on. */
async function restore(path: string, previous: Buffer): Promise<void> {
  const handle = await open(path, IN_PLACE);
  try {
    const found = await readWhole(handle.fd, previous.length);
    await handle.truncate(previous.length);
    await writeFrom(handle, previous.subarray(0, previous.findLastIndex((byte, at) => byte !== found[at]) + 1), 0);
  } finally {
    await handle.close();
  }
}

async function writeFrom(handle: FileHandle, bytes: Buffer, start: number): Promise<void> {
  for (let at = start; at < bytes.length; ) at += (await handle.write(bytes, at, bytes.length - at, at)).bytesWritten;
}
