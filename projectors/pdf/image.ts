import { encodePng } from "clawpdf";
import { count, type Input, type Omission, type Projection } from "../../core/api.ts";
import { CUT_SHORT, DamagedError, isCutShort, LockedError, rethrow } from "./errors.ts";
import { selectPages } from "./pages.ts";
import { type Pdfium, type Pointer, startPdfium } from "./pdfium.ts";
import { FONT_FOLDERS, lendFonts } from "./system-fonts.ts";
import { type Frame, tilesOf, wholePage } from "./tiles.ts";

// PDFium's constants.
const PASSWORD_ERROR = 4;
const DRAW_ANNOTATIONS = 0x01;
const RED_FIRST = 0x10;
const WHITE = 0xffffffff;
const INVISIBLE_TEXT = 3;
/** FPDF_FORMFILLINFO, in its first version and with no callbacks. */
const FORM_CALLBACKS = new Uint8Array(256).fill(1, 0, 1);

/** A page, or a tile of a large one, as a PNG. It runs isolated. */
export default async function project(input: Input, fontFolders = FONT_FOLDERS): Promise<Projection> {
  const [part, tile] = input.part!.split(".");
  const pdfium = await startPdfium();
  await lendFonts(pdfium.FS, fontFolders);
  const document = await open(pdfium, input).catch((error) => rethrow(input, error));
  const [number, another] = selectPages(part, pdfium._FPDF_GetPageCount(document));
  const page = pdfium._FPDF_LoadPage(document, number! - 1);
  if (!page) return rethrow(input, new DamagedError(`page ${number} cannot be found`));

  const size = [pdfium._FPDF_GetPageWidth(page), pdfium._FPDF_GetPageHeight(page)] as const;
  const rows = tilesOf(...size);
  const tiles = rows.flat();
  const frame = tile ? tiles[Number(tile) - 1] : wholePage(...size);
  if (!frame) throw new Error(`no tile ${tile}: page ${number} has ${count(tiles.length, "tile")}. Send ${part}.`);
  const bytes = await encodePng(draw(pdfium, document, page, frame), frame);

  const omissions: Omission[] = (await isCutShort(input)) ? [CUT_SHORT] : [];
  if (lacksGlyphs(pdfium, page))
    omissions.push({ what: "text in a font that neither the file nor this machine has", part: `page=${number}` });
  if (!tile && tiles.length > 0) {
    const what = `fine detail of this large page, in ${tiles.length} tiles, ${rows[0]!.length} to a row. The first`;
    omissions.push({ what, part: `image=${number}.1` });
  }
  if (another) omissions.push({ what: `all but page ${number}: an image is of one page`, part: `image=${another}` });
  return { inner: { name: `page-${number}.png`, bytes }, omissions };
}

async function open(pdfium: Pdfium, input: Input): Promise<Pointer> {
  const document = pdfium._FPDF_LoadMemDocument(copyIn(pdfium, await input.bytes()), input.size, 0);
  if (pdfium._FPDF_GetPageCount(document) > 0) return document;
  throw pdfium._FPDF_GetLastError() === PASSWORD_ERROR ? new LockedError() : new DamagedError("it cannot be drawn");
}

function copyIn(pdfium: Pdfium, bytes: Uint8Array): Pointer {
  const pointer = pdfium.wasmExports.malloc(bytes.length);
  pdfium.HEAPU8.set(bytes, pointer);
  return pointer;
}

/** The pixels, as RGBA. */
function draw(pdfium: Pdfium, document: Pointer, page: Pointer, { width, height, page: placement }: Frame): Uint8Array {
  const form = pdfium._FPDFDOC_InitFormFillEnvironment(document, copyIn(pdfium, FORM_CALLBACKS));
  pdfium._FORM_OnAfterLoadPage(page, form);
  const bitmap = pdfium._FPDFBitmap_Create(width, height, 1);
  pdfium._FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  pdfium._FPDF_RenderPageBitmap(bitmap, page, ...placement, 0, DRAW_ANNOTATIONS | RED_FIRST);
  // The fields of a form are drawn apart from other annotations.
  pdfium._FPDF_FFLDraw(form, bitmap, page, ...placement, 0, RED_FIRST);
  const pixels = pdfium._FPDFBitmap_GetBuffer(bitmap);
  return pdfium.HEAPU8.subarray(pixels, pixels + 4 * width * height);
}

/** Whether a letter was left blank, for want of a font. */
function lacksGlyphs(pdfium: Pdfium, page: Pointer): boolean {
  const text = pdfium._FPDFText_LoadPage(page);
  const tried = new Set<string>();
  for (let index = pdfium._FPDFText_CountChars(text) - 1; index >= 0; index--) {
    const [character, object] = [pdfium._FPDFText_GetUnicode(text, index), pdfium._FPDFText_GetTextObject(text, index)];
    if (!object || pdfium._FPDFTextObj_GetTextRenderMode(object) === INVISIBLE_TEXT) continue;
    const font = pdfium._FPDFTextObj_GetFont(object);
    if (pdfium._FPDFFont_GetIsEmbedded(font) || tried.has(`${font} ${character}`)) continue;
    tried.add(`${font} ${character}`);
    if (/\p{L}/u.test(String.fromCharCode(character)) && !pdfium._FPDFFont_GetGlyphPath(font, character, 1))
      return true;
  }
  return false;
}
