// The part of a result that sums up an edit of every match.
import type { Sweep } from "../contract/writing.ts";
import { clip, count } from "../messages/words.ts";

const MAX_WORDS = 12;
const LIST_CHARACTERS = 1_600;

export const hasOtherHolders = ({ text, holders }: Sweep): boolean => holders.some(([word]) => word !== text);

/** `12 matches: "./old" 10, "../old-utils" 2`. A wrong match shows as a word that the model did not expect. */
export function noteOnSweeps(sweeps: readonly Sweep[]): string | undefined {
  if (sweeps.length === 0) return undefined;
  const words = new Map<string, number>();
  for (const { holders } of sweeps)
    for (const [word, times] of holders) words.set(word, (words.get(word) ?? 0) + times);
  const sum = (key: "matches" | "skipped"): number => sweeps.reduce((total, sweep) => total + sweep[key], 0);
  const [matches, skipped] = [sum("matches"), sum("skipped")];
  // The rarest are the likeliest mistakes, so they are the last to be cut.
  const listed = [...words].sort((a, b) => b[1] - a[1]).slice(-MAX_WORDS);
  const rows = listed.map(([word, times]) => `${JSON.stringify(clip(word, 60))} ${times}`);
  if (words.size > listed.length) rows.push(`and ${count(words.size - listed.length, "other word")}`);
  return [
    `${matches} ${matches === 1 ? "match" : "matches"}`,
    sweeps.some(hasOtherHolders) ? `: ${rows.join(", ")}` : "",
    skipped > 0 ? `; skipped ${count(skipped, "longer word")}` : "",
  ].join("");
}

/** Many files on one line, each folder named once for the files in it. */
export function listFiles(paths: readonly string[]): string {
  const folders = Map.groupBy(paths, (path) => path.slice(0, path.lastIndexOf("/") + 1));
  const groups: string[] = [];
  let [room, left] = [LIST_CHARACTERS, paths.length];
  for (const [folder, files] of folders) {
    const names: string[] = [];
    for (const path of files) {
      room -= path.length - folder.length + 1;
      if (room > 0) names.push(path.slice(folder.length));
    }
    if (names.length === 0) break;
    groups.push(folder && names.length > 1 ? `${folder}{${names.join(",")}}` : folder + names.join(" "));
    room -= folder.length;
    left -= names.length;
  }
  return `[${paths.length} files changed: ${groups.join(" ")}${left > 0 ? ` and ${left} more` : ""}]`;
}
