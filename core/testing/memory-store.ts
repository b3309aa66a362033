import type { Store } from "../files/log/store.ts";

/** A write log that ends with its process, and leaves the user's agent directory alone. */
export function memoryStore(): Store {
  const files = new Map<string, Map<string, readonly Buffer[]>>();
  const shelfOf = (name: string): Map<string, readonly Buffer[]> => {
    const shelf = name.split("/", 1)[0]!;
    return files.get(shelf) ?? files.set(shelf, new Map()).get(shelf)!;
  };
  const write: Store["write"] = (name, parts) => void shelfOf(name).set(name, parts);
  const remove: Store["remove"] = (name) => void shelfOf(name).delete(name);
  return {
    root: "memory",
    list: (shelf) => [...shelfOf(shelf).keys()],
    has: (name) => shelfOf(name).has(name),
    read(name) {
      const parts = shelfOf(name).get(name);
      return parts && Buffer.concat(parts);
    },
    write,
    writeDurably: async (name, parts) => write(name, parts),
    move(from, to) {
      write(to, shelfOf(from).get(from)!);
      remove(from);
    },
    remove,
    sharesDiskWith: () => false,
  };
}
