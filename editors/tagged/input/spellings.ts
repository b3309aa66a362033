// Keys as other agents' tools spell them. Each has one meaning, so a call that uses them lands.

type Raw = Record<string, unknown>;

const SPELLINGS = {
  path: /^(file_?(path|name)|(absolute|target)_?(path|file))$/i,
  oldText: /^old_?(str(ing)?|text)$/i,
  newText: /^new_?(str(ing)?|text)$/i,
  // Their `replace_all` takes parts of words too.
  anywhere: /^(replace_?all|allow_?multiple)$/i,
  kind: /^cell_?type$/i,
};

/** The object with our keys. One that is given twice, with two values, keeps its spelling and is refused. */
export function respelt(raw: Raw): Raw {
  const result = { ...raw };
  for (const [key, value] of Object.entries(raw)) {
    const ours = Object.entries(SPELLINGS).find(([, pattern]) => pattern.test(key))?.[0];
    if (!ours || ours === key || (result[ours] && value && result[ours] !== value)) continue;
    if (!result[ours] && value !== null) result[ours] = value;
    delete result[key];
  }
  if (result.command === "str_replace") delete result.command;
  return result;
}
