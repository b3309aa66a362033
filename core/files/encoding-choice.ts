// Which encoding a local file with no BOM has: the one that the model chose for it, or else the config's.
import { createHash } from "node:crypto";
import { lazy } from "../async/lazy.ts";
import type { Journal, TextFile } from "../contract/shown.ts";
import { type Encodings, encodingFault, isBinary, isUtf8Name, UTF8 } from "./encoding.ts";
import type { FilePath } from "./paths.ts";

const JOURNAL = "core:encodings";

const loadPatterns = lazy(() => import("./encoding-patterns.ts"));

/** Stored in the conversation. A file's last record holds, and one with no encoding ends the choice. */
interface Choice {
  readonly version: 1;
  readonly realPath: string;
  readonly encoding?: string;
  /** Of content that is in this encoding although it passes for UTF-8, as ASCII does. */
  readonly digest?: string;
}

interface Context {
  readonly setup: { readonly encodings: Encodings };
  readonly host: { readonly cwd: string; journal(name: string): Journal };
}

type Place = Pick<FilePath, "absolutePath" | "realPath">;
type Content = Iterable<Buffer> | AsyncIterable<Buffer>;

/** A choice ends here if another writer has left UTF-8 in the file. `content` is read only if there is a choice. */
export async function encodingFor(place: Place, content: Content, context: Context): Promise<string | undefined> {
  const { realPath } = place;
  const { encoding, digest } = choiceFor(realPath, context) ?? {};
  if (encoding) {
    const utf8 = !isUtf8Name(encoding) && (await asUtf8(content));
    if (!utf8 || utf8.digest === digest) return encoding;
    record({ realPath }, context);
  }
  return configuredFor(place, context);
}

/** Takes the model's word for a file's encoding, unless the bytes or the user say otherwise. */
export async function chooseEncoding(
  place: Place,
  encoding: string,
  content: Content,
  context: Context,
): Promise<void> {
  const utf8 = await asUtf8(content);
  if (utf8 && !utf8.isAscii && !isUtf8Name(encoding)) throw new Error("it is valid UTF-8. Read it with no encoding.");
  // ASCII is valid in most encodings, so the user's config wins over the model's guess.
  if (utf8?.isAscii && (await configuredFor(place, context))) return;
  record({ realPath: place.realPath, encoding, digest: utf8?.digest }, context);
}

/** Our own write does not end a choice, even if it renames the file or takes out its last character that is not ASCII. */
export async function keepChoice(old: TextFile, now: TextFile, written: Buffer, context: Context): Promise<void> {
  const { realPath, encoding } = now;
  if (choiceFor(old.realPath, context)?.encoding !== encoding) return;
  const utf8 = await asUtf8([written]);
  if (utf8 || realPath !== old.realPath) record({ realPath, encoding, digest: utf8?.digest }, context);
}

/** Takes `encoding=NAME` off the front of a selector's part. */
export async function splitEncoding(part: string | undefined): Promise<{ encoding?: string; rest?: string }> {
  const [, encoding, rest] = /^encoding=([^:]{0,40})(?::(.*))?$/s.exec(part ?? "") ?? [];
  if (encoding === undefined) return { rest: part };
  const fault = await encodingFault(encoding);
  if (fault) throw new Error(`${fault}.`);
  return { encoding, rest };
}

async function configuredFor({ absolutePath }: Place, { setup, host }: Context): Promise<string | undefined> {
  if (setup.encodings.length === 0) return undefined;
  return (await loadPatterns()).configuredEncoding(setup.encodings, host.cwd, absolutePath);
}

function choiceFor(realPath: string, { host }: Context): Choice | undefined {
  const choices = host.journal(JOURNAL).records as readonly Choice[];
  return choices.findLast((choice) => choice.version === 1 && choice.realPath === realPath);
}

function record(choice: Omit<Choice, "version">, { host }: Context): void {
  host.journal(JOURNAL).add({ version: 1, ...choice } satisfies Choice);
}

/** Undefined unless the content is UTF-8 text. UTF-16 with no BOM can be valid UTF-8, but is no text as that. */
async function asUtf8(content: Content): Promise<{ digest: string; isAscii: boolean } | undefined> {
  const [decoder, hash] = [new TextDecoder(UTF8, { fatal: true, ignoreBOM: true }), createHash("sha256")];
  let [bytes, characters] = [0, 0];
  const decodes = (chunk?: Buffer): boolean => {
    try {
      characters += decoder.decode(chunk, { stream: chunk !== undefined }).length;
      return true;
    } catch {
      return false;
    }
  };
  for await (const chunk of content) {
    if ((bytes === 0 && isBinary(chunk, UTF8)) || !decodes(chunk)) return undefined;
    hash.update(chunk);
    bytes += chunk.length;
  }
  return decodes() ? { digest: hash.digest("hex"), isAscii: bytes === characters } : undefined;
}
