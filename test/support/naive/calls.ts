import assert from "node:assert/strict";
import { quickCall, targetCall } from "./guarded-calls.ts";
import { bytesOf, contentOf, type Text } from "./naive.ts";
import type { Random } from "./random.ts";
import type { Outcome } from "./scene.ts";
import type { Subject } from "./subject.ts";
import { TaggedEntry } from "./tagged-entry.ts";
import { ROUTES, type Tally } from "./tally.ts";

export interface Written {
  readonly subject: Subject;
  readonly before: Text;
  readonly after: Text;
}

export interface Call {
  readonly tool: string;
  readonly args: object;
  /** Disputes the outcome, or brings the naive model up to date with it. */
  check(outcome: Outcome): Written[];
}

/** A random edit of `subject`. A tagged one may take in the other files too, in any order. */
export function someCall(subject: Subject, all: readonly Subject[], random: Random, tally: Tally): Call {
  if (subject.views.length > 0 && random.chance(70)) {
    const several = all.filter(({ views }) => views.length > 0);
    return taggedCall(random.chance(85) ? [subject] : random.pick([several, several.toReversed()]), random, tally);
  }
  const basis = random.chance(85) ? subject.live : random.pick(subject.history);
  const { tool, args, expect } = random.pick([quickCall, targetCall])(subject.path, basis, random, subject.author);
  const check = ({ text, refused }: Outcome): Written[] => {
    const after = expect(subject.live);
    assert.equal(
      refused,
      !isWritable(subject, after),
      refused ? "a sound call was refused" : "a bad call went through",
    );
    return refused ? [] : [write(subject, after!, text)];
  };
  return { tool, args, check };
}

function taggedCall(subjects: readonly Subject[], random: Random, tally: Tally): Call {
  const parts = subjects.map((subject) => {
    const view = random.pick(subject.views.slice(-random.pick([1, 1, 3, 12])));
    return { subject, entry: new TaggedEntry(subject.path, view, random, subject.author) };
  });
  const check = ({ text, refused }: Outcome): Written[] => {
    const safe = parts.map(({ subject, entry }) => {
      const verdict = entry.ifSafe(subject.knowledge, subject.live);
      return isWritable(subject, verdict?.after) ? verdict!.route : undefined;
    });
    if (safe.every(Boolean)) {
      const route = ROUTES.findLast((kind) => safe.includes(kind))!;
      assert(!refused || route !== "nothing", "an edit of seen lines under the live tag was refused");
      tally.safe.get(route)!.sent++;
      if (refused) tally.safe.get(route)!.refused++;
    }
    if (refused) for (const { subject } of parts) subject.wasRefused(text);
    return parts.flatMap(({ subject, entry }) => {
      if (refused || text.includes(`[${subject.path}: unchanged]`)) return [];
      const section = sectionOf(text, subject.path);
      return [write(subject, entry.landed(section, subject.knowledge, subject.live, tally), section)];
    });
  };
  return { tool: "edit", args: { files: parts.map(({ entry }) => entry.args) }, check };
}

function isWritable({ live }: Subject, after: Text | undefined): boolean {
  return after !== undefined && bytesOf(after) !== undefined && contentOf(after) !== contentOf(live);
}

function write(subject: Subject, after: Text, result: string): Written {
  const before = subject.live;
  subject.wrote(after, result, true);
  return { subject, before, after: subject.live };
}

/** The part of a result that is about one file. */
export function sectionOf(result: string, path: string): string {
  return result.split(/\n(?=\[\w+\.txt)/).find((section) => section.startsWith(`[${path}#`)) ?? "";
}
