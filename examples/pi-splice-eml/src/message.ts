import type { Input, TextProjection } from "pi-splice";
import PostalMime, { decodeWords, type Email } from "postal-mime";

const HEADERS = ["From", "Reply-To", "To", "Cc", "Bcc", "Date", "Subject"];

export interface Attachment {
  readonly name: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

export async function parse(input: Input): Promise<Email> {
  // A forwarded message stays an attachment, so that its own headers and files can be read.
  const email = await PostalMime.parse(await input.bytes(), { forceRfc822Attachments: true });
  if (headersOf(email).length === 0) throw new Error("it is not an e-mail message: it has no sender, date or subject.");
  return email;
}

export function attachmentsOf({ attachments }: Email): Attachment[] {
  return attachments.map(({ filename, mimeType, content }) => ({
    name: filename ?? "unnamed",
    mediaType: mimeType,
    bytes: new Uint8Array(content as ArrayBuffer),
  }));
}

export async function viewOf(email: Email, input: Input): Promise<TextProjection> {
  const toMarkdown = await input.borrow<(html: string) => TextProjection>("html");
  const body: TextProjection = email.html ? toMarkdown(email.html) : { text: email.text?.trimEnd() ?? "" };
  const list = attachmentsOf(email).map(
    ({ name, mediaType, bytes }, at) => `[attachment=${at + 1}: ${oneLine(name)}, ${mediaType}, ${bytes.length} bytes]`,
  );
  const text = [[...headersOf(email), ...list].join("\n"), body.text].filter(Boolean).join("\n\n");
  return { kind: "e-mail", text, omissions: body.omissions };
}

function headersOf({ headers }: Email): string[] {
  return HEADERS.flatMap((name) =>
    headers
      .filter(({ key }) => key === name.toLowerCase())
      .map(({ value }) => `${name}: ${oneLine(decodeWords(value))}`),
  );
}

/** An encoded line break in a subject or a name must not pass for another header. */
function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
