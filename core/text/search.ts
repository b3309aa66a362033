/** Every place of `target` in `text`, overlapping ones too, in time that grows no faster than the two. */
export function* indexesOf(text: string, target: string): Iterable<number> {
  if (target === "") return;
  // `indexOf` is the fastest search for a short target, but a long one in repetitive text makes it quadratic.
  const head = target.slice(0, 200);
  let compared = 0;
  for (let at = text.indexOf(head); at >= 0; at = text.indexOf(head, at + 1)) {
    compared += target.length;
    if (compared > 2 * text.length) return yield* knuthMorrisPratt(text, target, at);
    if (text.startsWith(target, at)) yield at;
  }
}

/** Every place of a run of whole lines in `text`, as a count of the lines before it. */
export function* placesOfLines(text: string, lines: readonly string[], trim: boolean): Iterable<number> {
  // Trimming every line is the slow part, so it is done only to the stretch that could hold a match.
  const longest = lines.reduce((best, line) => (line.length > best.length ? line : best), "").slice(0, 200);
  let [from, to] = [text.indexOf(longest), text.lastIndexOf(longest)];
  if (from < 0 || text === "") return;
  for (let line = 0; line < lines.length; line++) {
    from = from > 0 ? text.lastIndexOf("\n", from - 1) : -1;
    to = text.indexOf("\n", to) + 1 || text.length;
  }
  const stretch = text.slice(from + 1, to).replace(/\n$/, "");
  const compared = `\n${
    trim
      ? stretch
          .split("\n")
          .map((line) => line.trim())
          .join("\n")
      : stretch
  }\n`;

  let [line, counted] = [breaksIn(text, 0, from + 1), 0];
  for (const at of indexesOf(compared, `\n${lines.join("\n")}\n`)) {
    line += breaksIn(compared, counted, at);
    counted = at;
    yield line;
  }
}

function breaksIn(text: string, from: number, to: number): number {
  let breaks = 0;
  for (let at = text.indexOf("\n", from); at >= 0 && at < to; at = text.indexOf("\n", at + 1)) breaks++;
  return breaks;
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
