/** Keys that only explain an edit. Any other unknown key could hold content or a position. */
const REMARKS = new Set(
  "description desc comment comments reason reasoning explanation note notes intent why summary title label thought thoughts thinking rationale purpose instruction instructions id".split(
    " ",
  ),
);

/** Names that models use for one thing, with the ones that our tools take first. */
const SYNONYMS = [
  "newlines lines replacement appendlines newtext newstring newstr newcontent new content text code insert insertlines replace value append",
  "startline start line from first linenumber at offset",
  "endline end deletecount range to last count length limit delete remove",
  "path file filepath filename",
  "edits ops files changes operations splices replacements",
  "target expectedstartline oldtext oldstring oldstr old search find anchor expected expectedline guard",
  "expectedendline expectedend",
  "type op operation action kind",
  "tag hash digest",
  "matchmode expectedstartlinematch match mode",
].map((group) => group.split(" "));

const fold = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, "");

export function isRemark(key: string): boolean {
  return REMARKS.has(fold(key));
}

/** The valid keys that a model may have meant by `key`. */
export function keysMeant(key: string, valid: readonly string[]): string[] {
  const same = valid.filter((name) => fold(name) === fold(key));
  if (same.length) return same;
  const group = SYNONYMS.find((names) => names.includes(fold(key))) ?? [];
  return valid.filter((name) => group.includes(fold(name)));
}
