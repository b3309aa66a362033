/** A page's content stream, and more entries for its dictionary. */
export interface PdfPage {
  readonly content: string;
  readonly entries?: string;
}

/** More entries for the catalog and the trailer, and the objects that they refer to, numbered from 3. */
export interface PdfExtras {
  readonly catalog?: string;
  readonly trailer?: string;
  readonly objects?: readonly string[];
  /** More entries for the resources of every page, and for their fonts. */
  readonly resources?: string;
  readonly fonts?: string;
}

const latinFont = (name: string): string => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;

/** Neither embedded nor mapped to Unicode, so a reader needs Adobe's predefined CMaps for it. */
const japaneseFont = (direction: "H" | "V"): string =>
  `<</Type/Font/Subtype/Type0/BaseFont/Ryumin-Light/Encoding/UniJIS-UCS2-${direction}/DescendantFonts[` +
  "<</Type/Font/Subtype/CIDFontType0/BaseFont/Ryumin-Light" +
  "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>" +
  "/FontDescriptor<</Type/FontDescriptor/FontName/Ryumin-Light/Flags 6/FontBBox[0 -200 1000 900]>>>>]>>";

const FONTS = {
  sans: latinFont("Helvetica"),
  mono: latinFont("Courier"),
  japanese: japaneseFont("H"),
  vertical: japaneseFont("V"),
};

/** Content that draws text with its baseline starting `x` points from the left and `y` from the top. */
export function textAt(x: number, y: number, text: string, font: keyof typeof FONTS = "sans", size = 10): string {
  const bytes =
    font === "sans" || font === "mono" ? Buffer.from(text, "latin1") : Buffer.from(text, "utf16le").swap16();
  return `BT /${font} ${size} Tf ${x} ${792 - y} Td <${bytes.toString("hex")}> Tj ET\n`;
}

/** A PDF with a page for each string, of up to 60 lines of Latin-1 or Japanese. An empty string gives a blank page. */
export function pdfOf(pages: string[]): Uint8Array {
  const draw = (line: string, index: number): string =>
    textAt(50, 50 + 12 * index, line, /[\u0100-\uffff]/.test(line) ? "japanese" : "sans");
  return buildPdf(pages.map((page) => ({ content: page.split("\n").map(draw).join("") })));
}

export function streamOf(content: string, entries = ""): string {
  return `<</Length ${content.length}${entries}>>\nstream\n${content}\nendstream`;
}

/** A string of any characters, as PDF spells it. */
export function unicodeString(text: string): string {
  return `<FEFF${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
}

export function buildPdf(
  pages: readonly PdfPage[],
  { catalog = "", trailer = "", objects = [], resources = "", fonts: moreFonts = "" }: PdfExtras = {},
): Uint8Array {
  const fontsId = 3 + objects.length;
  const pageId = (index: number): number => fontsId + 1 + 2 * index;
  const kids = pages.map((_, index) => `${pageId(index)} 0 R`).join(" ");
  // Poppler loads every font that is listed, and needs poppler-data for a Japanese one.
  const fonts = Object.entries(FONTS).filter(([name]) => pages.some(({ content }) => content.includes(`/${name} `)));
  const bodies = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 612 792]/Resources<</Font ${fontsId} 0 R${resources}>>>>`,
    ...objects,
    `<<${fonts.map(([name, font]) => `/${name}${font}`).join("")}${moreFonts}>>`,
    ...pages.flatMap(({ content, entries = "" }, index) => [
      `<</Type/Page/Parent 2 0 R/Contents ${pageId(index) + 1} 0 R${entries}>>`,
      streamOf(content),
    ]),
  ];
  let file = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n";
  let xref = `xref\n0 ${bodies.length + 1}\n0000000000 65535 f \n`;
  for (const [index, body] of bodies.entries()) {
    xref += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${body}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${bodies.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + xref + end, "latin1");
}
