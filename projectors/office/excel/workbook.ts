import type { Part } from "../file/package.ts";
import type { Reader } from "../reader.ts";
import { Book } from "./book.ts";
import { projectBook } from "./pages.ts";
import { scanBook } from "./search.ts";

export async function openWorkbook(part: Part): Promise<Reader> {
  const book = await Book.open(part);
  return { project: () => projectBook(book), scan: (from) => scanBook(book, from) };
}
