import type { Needs } from "../contract/plugin.ts";
import type { ReadBounds, Response } from "../contract/reading.ts";

export type FetchRules = NonNullable<Needs["network"]> & { readonly bounds: ReadBounds; readonly signal: AbortSignal };

export async function fetchUrl(_url: string, _rules: FetchRules): Promise<Response> {
  throw new Error("fetching is not built yet.");
}
