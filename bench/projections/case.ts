/** One read that the benchmark times. */
export interface Case {
  name: string;
  /** A bare file name. Cases that share it share the file. */
  path: string;
  selector?: string;
  /** The read must succeed in this time. Without it, any answer by the deadline will do. */
  targetMs?: number;
  /** Makes the input, given its full path. */
  write(file: string): void | Promise<void>;
}
