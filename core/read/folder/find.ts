import { count, readCall } from "../../messages/words.ts";
import { matches } from "../../plugins/match.ts";
import { type Searched, search } from "../find/find.ts";
import { Hits } from "../find/hits.ts";
import { fileToOutline, holdersIn } from "../find/holders.ts";
import { patternOf } from "../find/phrase.ts";
import { adviceOn } from "../find/report.ts";
import type { ReadResult } from "../result.ts";
import type { FolderFile, Sample, Traversal } from "./traversal.ts";

interface FileHits extends Searched {
  readonly file: FolderFile;
  readonly hits: Hits;
}

/** A header beside its path: the tag, and the line that counts the hits not shown. */
const HEADER_BYTES = 32;

const FAILED = "in whole or part (find in one says why)";

/**
 * Searches a folder's files, until one hit from each fills the answer. Later files are not counted, since hooks on
 * `read` would have to be asked about them all.
 */
export async function findInFolder(traversal: Traversal, phrase: string, after?: string): Promise<ReadResult> {
  const { folderFindBytes, pageBytes } = traversal.registry.setup.bounds;
  const bytes = Math.min(folderFindBytes, pageBytes >> 1);
  const mayHold = sieveFor(traversal, phrase);
  const found: FileHits[] = [];
  let [room, isFull] = [bytes, false];
  for await (const file of traversal.files(after)) {
    const sample = await traversal.sample(file);
    if (!sample?.size || !mayHold(sample)) continue;
    const one = await searchFile(traversal, file, phrase, bytes);
    if (!one) continue;
    room -= headerBytes(one) + one.hits.sizes[0]!;
    isFull = room < 0 && found.length > 0;
    if (isFull) break;
    found.push(one);
  }

  const shares = shareOut(found, bytes);
  const rows: string[] = [];
  for (const one of found) rows.push(...(await rowsOf(traversal, one, shares.get(one)!)));
  const sum = (key: "shown" | "total"): number => found.reduce((sum, { hits }) => sum + hits[key], 0);
  const isPartial = sum("shown") < sum("total");
  const last = isFull ? found.at(-1)!.file.name : traversal.stoppedAfter;
  const onward = last && readCall({ path: traversal.request.path, selector: `after=${last}`, find: phrase });
  const hits = found.length > 0 ? `${count(sum("total"), "hit")} in ${count(found.length, "file")}` : "No hits";
  const summary = `${hits}${onward ? " so far" : ""}`;
  const closing = [
    found.length === 0 ? `${summary}${adviceOn(phrase)}` : `${isPartial ? `${sum("shown")} of ` : ""}${hits}`,
    isPartial && "For all of a file's hits, send its path",
    onward && `${isFull ? "More files" : "Stopped at the time limit (folderMs). Go on"}: ${onward}`,
  ];
  const truncated = isPartial || Boolean(onward);
  return traversal.result(rows, [`[${closing.filter(Boolean).join(". ")}]`], { kind: "search", summary, truncated });
}

/** Rules out most files at a hundredth of the cost of opening them as a read does. */
function sieveFor(traversal: Traversal, phrase: string): (sample: Sample) => boolean {
  const inText = patternOf(phrase, "plain");
  // Markup may stand between words, and may spell any other character its own way.
  const [longestWord = ""] = phrase.match(/[a-z\d]+/gi)?.sort((a, b) => b.length - a.length) ?? [];
  const inMarkup = new RegExp(longestWord, "i");
  const viewers = traversal.registry.setup.projectors.filter(({ parts }) => !parts?.required);
  return (sample) => {
    const viewer = viewers.find(({ match }) => matches(match, sample));
    if (!viewer && sample.kind === "binary") {
      traversal.skips.add("binary files", "");
      return false;
    }
    if (sample.text === undefined || (viewer && !viewer.editable)) return true;
    return sample.text.search(viewer ? inMarkup : inText) >= 0;
  };
}

/** Nothing for a file with no hit, and for one that the model may not read. */
async function searchFile(
  traversal: Traversal,
  file: FolderFile,
  find: string,
  bytes: number,
): Promise<FileHits | undefined> {
  const { path } = file;
  const hits = new Hits(find, 1, bytes);
  const searched = await traversal.visit({ path, find }, (descent) => search(descent, hits)).catch(() => undefined);
  const isMisread = searched?.whole?.exact === false && /\P{ASCII}/u.test(find);
  if (!searched || searched.stop || !hits.skips.isEmpty || isMisread) await traversal.leaveOut(path, FAILED);
  return searched && hits.total > 0 && (await traversal.mayShow(file)) ? { ...searched, file, hits } : undefined;
}

function headerBytes({ file }: FileHits): number {
  return Buffer.byteLength(file.path) + HEADER_BYTES;
}

/** How many hits each file shows. They take turns, so that one long file cannot crowd out the others. */
function shareOut(found: readonly FileHits[], bytes: number): Map<FileHits, number> {
  const shares = new Map(found.map((one) => [one, 1]));
  let room = found.reduce((room, one) => room - headerBytes(one) - one.hits.sizes[0]!, bytes);
  for (let [turn, waiting] = [1, found]; waiting.length > 0; turn++) {
    waiting = waiting.filter((one) => {
      const size = one.hits.sizes[turn] ?? Infinity;
      if (size > room) return false;
      room -= size;
      return shares.set(one, turn + 1);
    });
  }
  return shares;
}

async function rowsOf(traversal: Traversal, found: FileHits, share: number): Promise<string[]> {
  const { file, hits, top, headerOf } = found;
  const holderOf = holdersIn(await traversal.outlineOf(fileToOutline(found, file, traversal.registry)));
  const listing = hits.listFirst(share, top ?? "", holderOf);
  const rest = hits.total - hits.shown;
  return [await headerOf(listing), ...listing.rows, ...(rest > 0 ? [`[${rest} more]`] : [])];
}
