import type { Input, Projection } from "../../core/api.ts";
import type { OfficeBounds } from "./bounds.ts";
import { Package } from "./file/package.ts";
import { readerOf } from "./open.ts";

/** Runs in the isolated process. */
export default async function project(input: Input<OfficeBounds>): Promise<Projection> {
  const file = await Package.open(input);
  const view = await (await readerOf(file))?.project();
  const faults = [...file.faults].map((what) => ({ what }));
  return view && { ...view, omissions: [...faults, ...(view.omissions ?? []), ...file.omissions.values()] };
}
