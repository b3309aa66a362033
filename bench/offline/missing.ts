/** For the failed import of a library that an installed package does not bring along. */
export function missing(library: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`This command needs a library. In pi-splice's folder, run: npm install ${library}`, { cause });
  };
}
