import { isUtf8 } from "node:buffer";
import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { sep } from "node:path";
import type { ReadRequest } from "../../address/selector.ts";
import { createPacer } from "../../async/pace.ts";
import type { OutlineEntry } from "../../contract/places.ts";
import type { TextFile } from "../../contract/shown.ts";
import { encodingOf, HEAD_BYTES, isBinary } from "../../files/encoding.ts";
import { encodingFor } from "../../files/encoding-choice.ts";
import { causeOf, nameIn, resolvePath } from "../../files/paths.ts";
import { createTextFile, parse } from "../../files/text-file.ts";
import { type Folder, rulesFor, walk } from "../../files/walk.ts";
import { count, formatBytes } from "../../messages/words.ts";
import type { Registry } from "../../plugins/registry.ts";
import { Descent } from "../descent.ts";
import { Skips } from "../find/skips.ts";
import type { ReadDetails, ReadResult } from "../result.ts";

/** What a read of a folder needs of its call. */
export interface FolderCall {
  mayShow?(path: string): Promise<boolean>;
  onProgress?(words: string): void;
}

export interface FolderFile {
  /** From the folder that is read. */
  readonly name: string;
  /** As the model would send it. */
  readonly path: string;
  readonly realPath: string;
}

/** Enough of a file to tell which projector would take it, and whether it is worth opening. */
export interface Sample {
  readonly name: string;
  readonly kind: "text" | "binary";
  readonly size: number;
  /** Valid until the next sample is taken. */
  readonly head: Buffer;
  /** All of it, if it is UTF-8 and short enough for a tag. */
  readonly text?: string;
}

/** Most source files are shorter, and so take one read. */
const BUFFER_BYTES = 256 << 10;
const [NUL, ESCAPE] = [0, 27];

/** One read's pass over the files of a folder: its deadline, its progress and what it had to leave out. */
export class Traversal {
  readonly registry: Registry;
  readonly request: ReadRequest;
  readonly signal: AbortSignal;
  readonly skips = new Skips();
  /** The deadline ended the walk, at this name. */
  stoppedAfter: string | undefined;
  private readonly call: FolderCall;
  private readonly realPath: string;
  /** What goes before a name to make its path. */
  private readonly base: string;
  private readonly deadline: number;
  private readonly buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);

  constructor({ registry, selector, source, budget }: Descent, call: FolderCall) {
    const { cwd } = registry.host;
    this.registry = registry;
    this.request = selector.request;
    this.signal = budget.signal;
    this.call = call;
    this.realPath = source!.file;
    this.base = nameIn(cwd, resolvePath(selector.path, cwd))
      .replace(/^\.\/$/, "")
      .replaceAll(sep, "/")
      .replace(/[^/]$/, "$&/");
    this.deadline = performance.now() + registry.setup.bounds.folderMs;
  }

  get isLate(): boolean {
    return performance.now() > this.deadline;
  }

  async *folders(): AsyncIterable<Folder> {
    let files = 0;
    for await (const folder of walk(rulesFor(this.realPath, this.registry.host.cwd), this.signal)) {
      this.call.onProgress?.(`${count(files, "file")}, at ${this.base + folder.prefix || "."}`);
      files += folder.files.length;
      yield folder;
    }
  }

  /** Each file that comes later than `after`, until the deadline. */
  async *files(after?: string): AsyncIterable<FolderFile> {
    const pace = createPacer(this.signal);
    const isNew = (name: string): boolean => after === undefined || orderOf(name) > orderOf(after);
    for await (const { prefix, files, skipped } of this.folders()) {
      for (const { name, why } of skipped) if (isNew(prefix + name)) this.skips.add(why, this.base + prefix + name);
      for (const name of files.map((name) => prefix + name).filter(isNew)) {
        await pace();
        yield this.fileNamed(name);
        if (!this.isLate) continue;
        this.stoppedAfter = name;
        return;
      }
    }
  }

  fileNamed(name: string): FolderFile {
    // A leading @ or ~ would mean another file.
    return { name, path: (this.base + name).replace(/^[@~]/, "./$&"), realPath: this.realPath + sep + name };
  }

  /** Nothing for a file that is left out. It reads synchronously, as a wait for each step would cost more than the step. */
  async sample({ name: fullName, path, realPath }: FolderFile): Promise<Sample | undefined> {
    let fd: number | undefined;
    try {
      fd = openSync(realPath, constants.O_RDONLY | constants.O_NONBLOCK);
      const start = this.buffer.subarray(0, readSync(fd, this.buffer, 0, BUFFER_BYTES, 0));
      const size = start.length < BUFFER_BYTES ? start.length : fstatSync(fd).size;
      const { folderFileBytes, taggedBytes } = this.registry.setup.bounds;
      if (size > folderFileBytes) throw new Error(`over ${formatBytes(folderFileBytes)}`);
      const [name, head] = [fullName.slice(fullName.lastIndexOf("/") + 1), start.subarray(0, HEAD_BYTES)];
      // UTF-16 and ISO-2022 can pass for UTF-8.
      if (size <= taggedBytes && !head.includes(NUL) && !head.includes(ESCAPE)) {
        const bytes = size > start.length ? readFileSync(fd) : start;
        if (isUtf8(bytes)) return { name, kind: "text", size, head, text: bytes.toString() };
      }
      const named = () => encodingFor({ absolutePath: realPath, realPath }, [head], this.registry);
      const isText = !isBinary(head, encodingOf(head, undefined)) || !isBinary(head, encodingOf(head, await named()));
      return { name, kind: isText ? "text" : "binary", size, head };
    } catch (error) {
      this.skips.add(causeOf(error), path);
      return undefined;
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }

  /** Opens one file as a read of its own would. */
  async visit<Result>(request: ReadRequest, task: (descent: Descent) => Promise<Result>): Promise<Result> {
    const descent = Descent.start(request, this.registry, this.signal);
    try {
      await descent.open();
      return await task(descent);
    } finally {
      await descent.end();
    }
  }

  /** Nothing for a file that is not text, or is longer than `maxBytes`. */
  load({ path }: FolderFile, maxBytes: number): Promise<TextFile | undefined> {
    const { bounds } = this.registry.setup;
    return this.visit({ path }, async ({ source }) => {
      if (source?.kind !== "text" || source.size > maxBytes) return undefined;
      const content = await parse(await source.handle!.readFile(), source.encoding, bounds);
      return createTextFile({ path, realPath: source.file }, content, bounds);
    }).catch((error) => this.leaveOut(path, causeOf(error)));
  }

  async outlineOf(file: TextFile | undefined): Promise<readonly OutlineEntry[]> {
    const outline = await (file &&
      this.registry.outline(file, this.signal).catch(() => this.leaveOut(file.path, "its outline")));
    return outline?.entries ?? [];
  }

  /** One file's failure never fails the read. It may depend on what the file holds, so hooks are asked before it is told. */
  async leaveOut(path: string, why: string): Promise<undefined> {
    this.signal.throwIfAborted();
    if (await this.mayShow({ path })) this.skips.add(why, path);
  }

  async mayShow({ path }: { path: string }): Promise<boolean> {
    return (await this.call.mayShow?.(path)) ?? true;
  }

  notes(): string[] {
    return this.skips.omissions().map(({ what }) => `[Left out, ${what}]`);
  }

  result(
    rows: readonly string[],
    closing: readonly string[],
    facts: Pick<ReadDetails, "kind" | "summary" | "truncated">,
  ): ReadResult {
    const omissions = this.skips.omissions();
    const text = [...rows, ...this.notes(), ...closing].join("\n");
    const bytes = Buffer.byteLength(text);
    const sizes = { lines: { shown: rows.length }, bytes: { total: bytes, shown: bytes } };
    return { text, plain: text, details: { version: 1, ...facts, ...sizes, omissions } };
  }
}

/** Sorts as a walk goes: a folder's files, and then its folders. */
function orderOf(name: string): string {
  return name.replace(/([^/]*)(\/|$)/g, (_, segment, slash) => (slash ? `1${segment}\0` : `0${segment}`));
}
