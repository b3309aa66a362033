// PDFium, which draws pages in Chrome, as WebAssembly. clawpdf's own API cannot draw part of a page, supply fonts or
// say which are missing. So we call PDFium's C API on its inner module, and that is why clawpdf's version is pinned.
import { createEngine } from "clawpdf";

/** An address in PDFium's memory, or 0 for a failure. */
export type Pointer = number;

/** Where the whole page lies in a bitmap, in pixels. */
export type Placement = [left: number, top: number, width: number, height: number];

interface OpenFile {
  readonly position: number;
}

/** Emscripten's file system, which is in memory. It is all that PDFium can reach. */
export interface FileSystem {
  mkdirTree(path: string): void;
  makedev(major: number, minor: number): number;
  mkdev(path: string, device: number): void;
  registerDevice(
    device: number,
    operations: {
      read(file: OpenFile, memory: Int8Array, offset: number, length: number, position: number): number;
      llseek(file: OpenFile, offset: number, whence: number): number;
    },
  ): void;
}

export interface Pdfium {
  readonly FS: FileSystem;
  /** Any call may replace it, as the memory grows. */
  readonly HEAPU8: Uint8Array;
  readonly wasmExports: { malloc(size: number): Pointer };
  _FPDF_LoadMemDocument(bytes: Pointer, size: number, password: Pointer): Pointer;
  _FPDF_GetLastError(): number;
  _FPDF_GetPageCount(document: Pointer): number;
  _FPDF_LoadPage(document: Pointer, index: number): Pointer;
  _FPDF_GetPageWidth(page: Pointer): number;
  _FPDF_GetPageHeight(page: Pointer): number;
  _FPDFBitmap_Create(width: number, height: number, hasAlpha: number): Pointer;
  _FPDFBitmap_FillRect(bitmap: Pointer, ...area: [...Placement, colour: number]): void;
  _FPDFBitmap_GetBuffer(bitmap: Pointer): Pointer;
  _FPDF_RenderPageBitmap(bitmap: Pointer, page: Pointer, ...how: [...Placement, turns: number, flags: number]): void;
  _FPDFDOC_InitFormFillEnvironment(document: Pointer, callbacks: Pointer): Pointer;
  _FORM_OnAfterLoadPage(page: Pointer, form: Pointer): void;
  _FPDF_FFLDraw(form: Pointer, ...as: Parameters<Pdfium["_FPDF_RenderPageBitmap"]>): void;
  _FPDFText_LoadPage(page: Pointer): Pointer;
  _FPDFText_CountChars(text: Pointer): number;
  _FPDFText_GetUnicode(text: Pointer, index: number): number;
  _FPDFText_GetTextObject(text: Pointer, index: number): Pointer;
  _FPDFTextObj_GetFont(object: Pointer): Pointer;
  _FPDFTextObj_GetTextRenderMode(object: Pointer): number;
  _FPDFFont_GetIsEmbedded(font: Pointer): number;
  _FPDFFont_GetGlyphPath(font: Pointer, character: number, size: number): Pointer;
}

/** An instance for one read. Nothing in it needs closing: its memory is collected with it. */
export async function startPdfium(): Promise<Pdfium> {
  return ((await createEngine()) as unknown as { module: Pdfium }).module;
}
