import type { Document, TextFile } from "../../../core/api.ts";
import type { History, Step, Version } from "./history.ts";
import type { Ledger } from "./ledger.ts";
import { Recovery } from "./recover.ts";
import { snapshots } from "./snapshots.ts";

/** What one call knows of one file's past. */
export class Memory {
  readonly file: TextFile;
  readonly history: History;
  readonly live: Version;
  private readonly ledger: Ledger;
  private readonly routes = new Map<string, Step[]>();
  /** Comparing two versions takes time, and every edit of a call may ask for the same two. */
  private readonly recoveries = new Map<string, Recovery>();

  constructor(file: TextFile, history: History, ledger: Ledger) {
    const { digest, document } = file;
    this.file = file;
    this.history = history;
    this.ledger = ledger;
    this.live = history.versions.get(digest) ?? { digest, lineCount: document.lineCount, seen: [], since: 0 };
  }

  /** The version that a tag names, or why there is none. */
  tagged(given: string): Version | string {
    // Models sometimes send the whole header.
    const tag = given
      .slice(given.lastIndexOf("#") + 1)
      .replace("]", "")
      .trim()
      .toUpperCase();
    const [version, another] = this.history.tagged(tag);
    if (another) return "that tag is too short to name one version";
    const owner = version ? undefined : this.ledger.ownerOf(tag);
    return version ?? (owner ? `that tag belongs to ${owner}` : "that tag is unknown here");
  }

  route(version: Version): Step[] {
    if (!this.routes.has(version.digest))
      this.routes.set(version.digest, this.history.route(version, this.file.digest));
    return this.routes.get(version.digest)!;
  }

  /** Undefined if that version is no longer held. */
  document(digest: string): Document | undefined {
    return digest === this.file.digest ? this.file.document : snapshots.get(digest);
  }

  recovery({ from, to }: Step): Recovery | undefined {
    const [old, now] = [this.document(from), this.document(to)];
    if (old && now && !this.recoveries.has(from + to)) this.recoveries.set(from + to, new Recovery(old, now));
    return this.recoveries.get(from + to);
  }
}
