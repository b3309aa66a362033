import type { ReadBounds } from "pi-splice";

export interface OfficeBounds extends ReadBounds {
  /** Rows of each sheet in a workbook's overview. */
  readonly previewRows: number;
  /** One read of a sheet ends with the row that takes it past this size. */
  readonly batchBytes: number;
}
