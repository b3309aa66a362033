// PDFium has stand-ins only for Latin fonts. For any other that a file does not embed, it looks in a font folder.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { FileSystem } from "./pdfium.ts";

const PDFIUM_FOLDER = "/usr/share/fonts";
/** Emscripten's own devices have lower numbers. */
const DEVICE_KIND = 100;

/** Those of Linux, macOS and Windows. */
export const FONT_FOLDERS = [
  "/usr/share/fonts",
  "/usr/local/share/fonts",
  join(homedir(), ".local/share/fonts"),
  join(homedir(), ".fonts"),
  "/System/Library/Fonts",
  "/Library/Fonts",
  join(homedir(), "Library/Fonts"),
  ...(process.env.WINDIR ? [join(process.env.WINDIR, "Fonts")] : []),
];

/** Each font becomes a device in PDFium's folder, so that only the bytes that it asks for are read. */
export async function lendFonts(files: FileSystem, folders: readonly string[]): Promise<void> {
  files.mkdirTree(PDFIUM_FOLDER);
  for (const [index, path] of (await Promise.all(folders.map(fontsIn))).flat().entries()) {
    const device = files.makedev(DEVICE_KIND, index);
    files.registerDevice(device, {
      read: (_, memory, offset, length, position) => readInto(memory.subarray(offset, offset + length), path, position),
      llseek: ({ position }, offset, whence) => offset + [0, position, sizeOf(path)][whence]!,
    });
    files.mkdev(`${PDFIUM_FOLDER}/${index}.ttf`, device);
  }
}

async function fontsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names.filter((name) => /\.(ttf|ttc|otf)$/i.test(name)).map((name) => join(folder, name));
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** A font that cannot be read is empty, and PDFium passes over it. */
function readInto(target: Int8Array, path: string, position: number): number {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return readSync(descriptor, target, 0, target.length, position);
  } catch {
    return 0;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
