import type { Document, TextFile } from "../../../core/api.ts";
import { OutsideChange } from "./outside-change.ts";
import { snapshots } from "./snapshots.ts";
import type { Timeline, Transition, Version } from "./timeline.ts";
import type { Timelines } from "./timelines.ts";

/** A live file with its timeline, for the length of one call. */
export class KnownFile {
  readonly file: TextFile;
  readonly timeline: Timeline;
  readonly live: Version;
  private readonly timelines: Timelines;
  private readonly routes = new Map<string, Transition[]>();
  /** Comparing two versions takes time, and every edit of a call may ask for the same two. */
  private readonly outsideChanges = new Map<string, OutsideChange>();

  constructor(file: TextFile, timeline: Timeline, timelines: Timelines) {
    const { digest, document } = file;
    this.file = file;
    this.timeline = timeline;
    this.timelines = timelines;
    this.live = timeline.versions.get(digest) ?? {
      digest,
      lineCount: document.lineCount,
      seen: [],
      outlined: [],
      offered: [],
      since: 0,
    };
  }

  /** The version that a tag names, or why there is none. */
  tagged(given: string): Version | string {
    // Models sometimes send the whole header.
    const tag = given
      .slice(given.lastIndexOf("#") + 1)
      .replace("]", "")
      .trim()
      .toUpperCase();
    const [version, another] = this.timeline.tagged(tag);
    if (another) return "that tag is too short to name one version";
    const owner = version ? undefined : this.timelines.ownerOf(tag);
    return version ?? (owner ? `that tag belongs to ${owner}` : "that tag is unknown here");
  }

  route(version: Version): Transition[] {
    if (!this.routes.has(version.digest))
      this.routes.set(version.digest, this.timeline.route(version, this.file.digest));
    return this.routes.get(version.digest)!;
  }

  /** Undefined if that version is no longer held. */
  document(digest: string): Document | undefined {
    return digest === this.file.digest ? this.file.document : snapshots.get(digest);
  }

  /** Undefined if the text of either version is no longer held. */
  outsideChange({ from, to }: Transition): OutsideChange | undefined {
    const [old, now] = [this.document(from), this.document(to)];
    if (old && now && !this.outsideChanges.has(from + to))
      this.outsideChanges.set(from + to, new OutsideChange(old, now));
    return this.outsideChanges.get(from + to);
  }
}
