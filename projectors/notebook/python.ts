/** A whole line that is blank or a comment, unless the line before goes on into it. */
const INERT_LINE = /(?<![^\n])(?<!\\\n)(?<inert>[ \t]*(?:#[^\n]*)?\n)/;
/** Matched only so that nothing in them is taken for such a line, or for the start of a string. */
const COMMENT = /#[^\n]*/;
const STRING = /(?<long>"""|''')(?:\\.|[^\\])*?(?:\k<long>|$)|(?<short>["'])(?:\\.|[^\\\n])*?(?:\k<short>|(?=\n))/;
const TOKEN = new RegExp([INERT_LINE, COMMENT, STRING].map(({ source }) => source).join("|"), "gs");

/** A cell magic, or a line magic or shell command with quotes that would be taken for a Python string. */
const NOT_PYTHON = /^[ \t]*%%|(?:^|=)[ \t]*[%!].*(?:"""|''')/m;

/** Whether two sources of a Python cell differ only in whole comment lines and blank lines. */
export function runsAlike(one: string, other: string): boolean {
  return !NOT_PYTHON.test(one) && !NOT_PYTHON.test(other) && codeOf(one) === codeOf(other);
}

function codeOf(source: string): string {
  return `${source}\n`.replace(/\r\n?/g, "\n").replace(TOKEN, (token, inert?: string) => (inert ? "" : token));
}
