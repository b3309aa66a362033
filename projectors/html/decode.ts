import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniff from "html-encoding-sniffer";
import type { Input } from "../../core/api.ts";

/** The page's text, in the charset that it or its server declares. */
export async function decodePage(input: Input): Promise<string> {
  const bytes = await input.bytes();
  const charset = sniff(bytes, {
    transportLayerEncodingLabel: input.mediaType?.match(/;\s*charset=["']?([\w.:-]+)/i)?.[1],
    // A local text that declares nothing is left to core, which knows the encoding that the user chose for it.
    defaultEncoding: input.localPath && !input.head.includes(0) ? "" : "UTF-8",
    maxPrescanBytes: input.head.length,
  });
  return charset ? legacyHookDecode(bytes, charset) : input.text();
}
