/** One read that the benchmark times. */
export interface Case {
  name: string;
  /** A bare file name. Cases that share it share the file. */
  path: string;
  selector?: string;
  find?: string;
  /** Makes the input, given its full path. */
  write(file: string): void | Promise<void>;
}
