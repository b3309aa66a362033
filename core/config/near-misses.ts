import { sharedStart } from "../text/edges.ts";

const CONTRACT_KEYS =
  "name api summary bounds check checks needs options optionSchemas label recall labelPattern warm match parts editable live lends project scan locate outline conventions open tool prepare synonyms expand needsEveryNumber draftPaths paths creates renames removes afterWrite declared plan".split(
    " ",
  );

/** A plugin may keep helpers beside the contract's keys, so a misspelt hook would otherwise just never run. */
export function nearMisses(plugin: object): string[] {
  const given = Object.keys(plugin);
  return given.flatMap((key) => {
    const meant = CONTRACT_KEYS.find((name) => !given.includes(name) && isOneSlipApart(key, name));
    return meant && !CONTRACT_KEYS.includes(key) ? `"${key}" is not in the contract; did you mean "${meant}"?` : [];
  });
}

/** One letter added, dropped or changed, or two swapped. Case counts for nothing. */
function isOneSlipApart(first: string, second: string): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  const at = sharedStart(a, b);
  const sameAfter = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  return (
    sameAfter(1, 0) ||
    sameAfter(0, 1) ||
    sameAfter(1, 1) ||
    (a[at] === b[at + 1] && a[at + 1] === b[at] && sameAfter(2, 2))
  );
}
