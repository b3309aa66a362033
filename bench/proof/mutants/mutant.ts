/** A deliberate bug: `sound` text, which is in `file` once, becomes `broken`. The tests in `suite` must notice. */
export interface Mutant {
  readonly name: string;
  readonly file: string;
  readonly sound: string;
  readonly broken: string;
  readonly suite: string;
}
