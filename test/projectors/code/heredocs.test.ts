import { expect, it } from "vitest";
import { fileOf, noteOn } from "../../support/code-hooks.ts";

function noteFor(lines, before = "") {
  const file = fileOf("a.sh", before);
  return noteOn(file, file.document.splice([{ startLine: 1, deleteCount: 0, newLines: lines }]));
}

it.each([
  [["f() {", "  cat <<END", "  text", "  END", "}"], 4],
  [["cat <<-'END'", "text", "  END"], 3],
  [["cat << END", "text", "END "], 3],
  [['x="$(cat <<END', "text", " END", ')"'], 3],
])("notes the heredoc that %j does not end", async (lines, line) => {
  expect(await noteFor(lines)).toContain(`syntax error at line ${line}: a heredoc`);
});

it.each([
  [["cat <<-END", "\ttext", "\tEND"]],
  [["cat <<A", "cat <<B", "  B", "A"]],
  [["# cat <<done", 'echo "<<done"', "for a in b; do", "  :", "  done"]],
])("is quiet about %j", async (lines) => {
  expect(await noteFor(lines)).toBeUndefined();
});

it("is quiet about one that was so before", async () => {
  expect(await noteFor(["true"], "cat <<END\n  END\nEND\n")).toBeUndefined();
});
