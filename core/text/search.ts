/** Every place of `target` in `text`, overlapping ones too, in time that grows no faster than the two. */
export function* indexesOf(text: string, target: string): Iterable<number> {
  // `indexOf` is the fastest search for a short target, but a long one in repetitive text makes it quadratic.
  const head = target.slice(0, 200);
  let compared = 0;
  for (let at = text.indexOf(head); at >= 0; at = text.indexOf(head, at + 1)) {
    compared += target.length;
    if (compared > 2 * text.length) return yield* knuthMorrisPratt(text, target, at);
    if (text.startsWith(target, at)) yield at;
  }
}

function* knuthMorrisPratt(text: string, target: string, start: number): Iterable<number> {
  const fallback = new Uint32Array(target.length + 1);
  const advance = (matched: number, code: number): number => {
    let length = matched === target.length ? fallback[matched]! : matched;
    while (length > 0 && target.charCodeAt(length) !== code) length = fallback[length]!;
    return target.charCodeAt(length) === code ? length + 1 : 0;
  };
  for (let at = 1; at < target.length; at++) fallback[at + 1] = advance(fallback[at]!, target.charCodeAt(at));
  for (let at = start, matched = 0; at < text.length; at++) {
    matched = advance(matched, text.charCodeAt(at));
    if (matched === target.length) yield at - matched + 1;
  }
}
