import { isAscii, isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniff from "html-encoding-sniffer";
import type { Input } from "../../core/api.ts";

/** The page's text in the charset that it or its server declares, and any reason to doubt the result. */
export async function decodePage(input: Input): Promise<{ html: string; doubt?: string }> {
  const bytes = await input.bytes();
  const charset = sniff(bytes, {
    transportLayerEncodingLabel: input.mediaType?.match(/;\s*charset=["']?([\w.:-]+)/i)?.[1],
    defaultEncoding: "UTF-8",
    maxPrescanBytes: input.head.length,
  });
  if (!charset.startsWith("UTF-")) {
    const doubt = isUtf8(bytes) && !isAscii(bytes) ? `${charset} as declared, but it looks like UTF-8` : undefined;
    return { html: legacyHookDecode(bytes, charset), doubt };
  }
  // Only core knows whether the user's config names another encoding for this file.
  return input.text().then(
    (html) => ({ html }),
    () => ({ html: legacyHookDecode(bytes, charset), doubt: `\uFFFD marks bytes that are not ${charset}` }),
  );
}
