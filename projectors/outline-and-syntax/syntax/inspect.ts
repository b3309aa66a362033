import type { Edited, Fault } from "../fault.ts";
import type { Grammar } from "../languages.ts";
import { newSyntaxFault } from "./compare.ts";
import { newJsonFault } from "./json.ts";

export interface Versions {
  readonly language: Grammar | "json";
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly edits: readonly Edited[];
}

export default async function inspect({ language, path, before, after, edits }: Versions): Promise<Fault | undefined> {
  return language === "json"
    ? newJsonFault(path, before, after, edits)
    : newSyntaxFault(language, before, after, edits);
}
