/** One of the ways in which an output is stored. `content` is base64 if the form is binary. */
export interface Form {
  readonly mediaType: string;
  readonly content: string;
}

export interface Choice {
  /** The form to print with the cell. */
  readonly shown?: Form;
  /** The forms that it does not stand for, such as a plot, the richest first. */
  readonly rich: readonly Form[];
}

const READABLE = ["text/markdown", "text/latex", "application/json"];
const RICHEST_FIRST = ["text/html", ...READABLE];
/** What Python prints for an object that is meant to be seen in another form. */
const PLACEHOLDER = /^(<[^\n]*>)?$/;
/** Colab's notes to itself. */
const UNSEEN = "application/vnd.google.colaboratory.intrinsic+json";

export const isBinary = ({ mediaType }: Form): boolean =>
  /^(image\/(?!svg)|audio\/|video\/|application\/pdf)/.test(mediaType);

export function chooseForms(forms: readonly Form[]): Choice {
  const find = (type: string): Form[] => forms.filter(({ mediaType }) => mediaType === type);
  const [plain] = find("text/plain");
  const others = forms.filter((form) => form !== plain && form.content && form.mediaType !== UNSEEN);
  if (others.length === 0) return { shown: plain, rich: [] };

  // The images of one output are one picture in several formats.
  const images = others.filter(({ mediaType }) => mediaType.startsWith("image/"));
  const image = images.find(isBinary) ?? images[0];
  const standsIn = PLACEHOLDER.test(plain?.content.trim() ?? "");
  const shown = standsIn ? (image ? undefined : READABLE.flatMap(find).find(({ content }) => content)) : plain;
  const known = new Set(wordsOf(shown?.content ?? ""));
  const rest = [...new Set([...RICHEST_FIRST.flatMap(find), ...others])].filter(
    (form) => others.includes(form) && form !== shown && !images.includes(form) && tellsMore(form, known),
  );
  return { shown, rich: image ? [image, ...rest] : rest };
}

/** A table's HTML mostly repeats its text, and a note for each would be noise. */
function tellsMore(form: Form, known: ReadonlySet<string>): boolean {
  const isHtml = form.mediaType === "text/html";
  if (known.size === 0 || isBinary(form) || (isHtml && /<(img|iframe|video|audio|canvas)\b/i.test(form.content)))
    return true;
  const visible = isHtml ? form.content.replace(/<(script|style)\b.*?(<\/\1>|$)|<[^<>]*>|&\w+;/gis, " ") : form.content;
  const words = wordsOf(visible);
  return words.length === 0 || words.some((word) => !known.has(word));
}

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
