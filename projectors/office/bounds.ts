import type { ReadBounds } from "../../core/api.ts";

export interface OfficeBounds extends ReadBounds {
  /** One read ends with the row, slide or chapter that takes it past this size. */
  readonly batchBytes: number;
  /** Rows of each sheet in the first view of a workbook that does not fit one read. */
  readonly previewRows: number;
  /** Values of each series in a chart. */
  readonly chartPoints: number;
}
