import { createHash } from "node:crypto";
import { bytesOf, contentOf, misleads, remembered, type Text } from "./naive.ts";

/** A version that the model holds a tag for. */
export interface View {
  readonly tag: string;
  readonly text: Text;
  /** Indexes of the lines that the model must be allowed to change. */
  readonly seen: ReadonlySet<number>;
  /** Those, and the lines that it saw before an outside change, which it may be allowed to. */
  readonly known: ReadonlySet<number>;
  /** How many writes came before it. */
  readonly since: number;
  /** Whether its read overlapped later writes, which may then pass for an outside change. */
  readonly raced: boolean;
  /** Only a read that is still running gives this tag, so an edit under it may come too early. */
  readonly isAwaited?: boolean;
}

export const tagOf = remembered((text) =>
  createHash("sha256").update(bytesOf(text)!).digest("hex").slice(0, 16).toUpperCase(),
);

/** What one branch of a conversation has shown the model of one file. */
export class Knowledge {
  views = new Map<string, View>();
  writes: { readonly before: Text; readonly after: Text }[] = [];
  /** The views handed out last. After parallel calls there are several, in no sure order. */
  recent: View[] = [];

  copy(): Knowledge {
    return Object.assign(new Knowledge(), {
      views: new Map(this.views),
      writes: [...this.writes],
      recent: [...this.recent],
    });
  }

  show(text: Text, seen: readonly number[], known: readonly number[] = [], behind = 0): View {
    const tag = tagOf(text);
    const earlier = this.views.get(tag);
    const view = {
      tag,
      text,
      since: this.writes.length - behind,
      raced: behind > 0,
      seen: new Set([...(earlier?.seen ?? []), ...seen]),
      known: new Set([...(earlier?.known ?? []), ...seen, ...known]),
    };
    this.views.set(tag, view);
    this.recent.push(view);
    return view;
  }

  /** Takes a view that has gained lines, and is no newer for that. */
  widen(view: View): void {
    this.views.set(view.tag, view);
    this.recent = this.recent.map((one) => (one.tag === view.tag ? view : one));
  }

  /** `seen` is the lines that the model wrote or that the result showed. */
  write(before: Text, after: Text, seen: readonly number[]): View {
    const surviving = (from: Text, indexes: Iterable<number> = [], key: "id" | "text" = "id"): number[] => {
      const held = new Set([...indexes].map((index) => from.lines[index]![key]));
      return after.lines.flatMap((line, index) => (held.has(line[key]) ? [index] : []));
    };
    const last = this.views.get(tagOf(before));
    const carried = this.recent.flatMap(({ text, known }) =>
      surviving(text, known, misleads(text, before) ? "text" : "id"),
    );
    this.writes.push({ before, after });
    return this.show(
      after,
      [...seen, ...surviving(before, last?.seen)],
      [...carried, ...surviving(before, last?.known)],
    );
  }

  /** To be called after a call that ran alone, and so is surely the last to have handed out a view. */
  settle(): void {
    this.recent = this.recent.slice(-1);
  }

  /** The pairs of versions between a view and the live text that no write of this branch connects. */
  gaps(view: View, live: Text): [Text, Text][] {
    const writes = this.writes.slice(view.since);
    const starts = [view.text, ...writes.map((write) => write.after)];
    return [...writes.map((write) => write.before), live].map((end, index) => [starts[index]!, end]);
  }

  /** Whether the bytes along the way hide where the lines of a view really went. */
  misleads(view: View, live: Text): boolean {
    const content = contentOf(view.text);
    return this.gaps(view, live).some(
      ([from, to]) => misleads(from, to) || ((view.raced || contentOf(to) === content) && misleads(view.text, to)),
    );
  }
}
