// Arguments are pinned by making calls, as what the tools declare to the model may differ from what they accept.
import { DatabaseSync } from "node:sqlite";
import { expect, it } from "vitest";
import { entriesOf, zipOf } from "../support/archives.ts";
import { notebookOf } from "../support/notebooks.ts";
import { workplace } from "../support/pi.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

const TEXT = "one\n  two\nthree\none\n";
const splice = { startLine: 2, deleteCount: 2, newLines: ["x"] };

const tagged = (entry) => (path, tag) => ["edit", { files: [{ path, tag, ...entry }] }];
const script = (rows) => (path, tag) => ["edit", { script: `[${path}#${tag}]\n${rows}` }];
const quick = (edit) => (path) => ["quick_edit", { path, edits: [edit] }];
const target = (op) => (path) => ["target_edit", { path, ops: [op] }];

/** A call, and what it makes of TEXT. */
const EDITS = [
  [tagged({ edits: [splice] }), "one\nx\none\n"],
  [tagged({ edits: [{ startLine: 1, deleteCount: 3 }], finalNewline: "absent" }), "one"],
  [tagged({ edits: [{ ...splice, startLine: 1, deleteCount: 0 }], finalNewline: "preserve" }), `x\n${TEXT}`],
  [tagged({ appendLines: ["x"], finalNewline: "present" }), `${TEXT}x\n`],
  [(path, tag) => ["edit", { path, tag, edits: [splice] }], "one\nx\none\n"],
  [(path) => ["edit", { path, edits: [{ oldText: "two\nthree", newText: "x" }] }], "one\n  x\none\n"],
  [(path) => ["edit", { path, oldText: "two\nthree", newText: "x" }], "one\n  x\none\n"],
  [script("PUT 2.=3:\n+x"), "one\nx\none\n"],
  [script("PUT <1:\n+a\nCUT 3.=3\nPUT >$:\n+z"), "a\none\n  two\none\nz\n"],
  [script("PUT >1:\n+x"), "one\nx\n  two\nthree\none\n"],
  [quick({ start: 2, end: 3, expectedStartLine: "  two", expectedEndLine: "three", lines: ["x"] }), "one\nx\none\n"],
  [quick({ start: 3, expectedStartLine: "three", expectedStartLineMatch: "exact", lines: [] }), "one\n  two\none\n"],
  [
    quick({ start: 2, expectedStartLine: "two", expectedStartLineMatch: "trim", preserveIndent: true, lines: ["x"] }),
    "one\n  x\nthree\none\n",
  ],
  [quick({ start: "eof", lines: ["x"] }), `${TEXT}x\n`],
  [target({ type: "replace", target: "one", replacement: "x", line: 4, matchMode: "auto" }), "one\n  two\nthree\nx\n"],
  [target({ type: "replace", target: "\ttwo", replacement: "\tx", matchMode: "trim" }), "one\n  x\nthree\none\n"],
  [target({ type: "delete", target: "ne", range: { startLine: 1, endLine: 4 } }), "o\n  two\nthree\no\n"],
  [target({ type: "insert_before", target: "one", line: 1, lines: ["x"] }), `x\n${TEXT}`],
  [target({ type: "insert_after", target: "one", line: 4, lines: ["x"] }), `${TEXT}x\n`],
];

it("takes each argument of each editor, and gives each key of their details", async () => {
  const place = workplace();
  const pi = await place.start();
  for (const [index, [callOf, expected]] of EDITS.entries()) {
    const path = `${index}.txt`;
    place.put(path, TEXT);
    const [tool, args] = callOf(path, await pi.tag(path));
    const { text, details } = await pi.call(tool, args);
    expect.soft(place.get(path), `${JSON.stringify(args)}\n${text}`).toBe(expected);
    const diff = expect.stringMatching(/^[+-]\d/m);
    expect.soft(details).toMatchObject({
      version: expect.any(Number),
      diff,
      patch: expect.stringContaining("@@"),
      files: [{ path, notes: expect.any(Array) }],
    });
  }
});

/** The arguments of a read, and what the lines below its header hold. */
const READS = [
  [{ path: "a.txt", offset: 2, limit: 1 }, /^2: {2}two\n\[/],
  [{ path: "a.txt", ranges: "1,3-" }, /^1:one\n(.*\n)?3:three\n4:one/],
  [{ path: "a.txt", selector: "2+1" }, /^2: {2}two\n\[/],
  [{ path: "a.txt:3-3" }, /^3:three\n\[/],
  [{ path: "a.txt", ranges: "3@4" }, /^3\D.*(?<!thr)ee/],
  [{ path: "a.txt", selector: "raw" }, /^ {2}two\nthree/],
  [{ path: "a.ts", selector: "outline" }, /Menu/],
  [{ path: "a.ts", selector: "symbol=Menu.open" }, /^2: {2}open/],
  [{ path: "folder", selector: "from=2" }, /^b/],
  [{ path: "a.html", selector: "full" }, /# Title/],
  [{ path: "a.html", selector: "source" }, /^1:<h1>/],
  [{ path: "a.pdf", selector: "page=2" }, /^(?!.*first).*second/s],
  [{ path: "a.ipynb", selector: "cell=2" }, /^(?!.*first).*second/s],
  [{ path: "a.ipynb", selector: "output=2.1" }, /^(?!.*second).*printed/s],
  [{ path: "a.zip:in/a.txt", ranges: "3" }, /^(3:)?three/],
  [{ path: "a.db", selector: "t?limit=1&offset=1" }, /^(?!.*(first|third)).*second/s],
  [{ path: "a.db", selector: "t?after=2" }, /^(?!.*second).*third/s],
  [{ path: "a.db:t:1" }, /^(?!.*second).*first/s],
];

it("takes each argument and selector of read, and gives each key of its details", async () => {
  const outputs = [{ output_type: "stream", name: "stdout", text: "printed" }];
  const place = workplace({
    "a.txt": TEXT,
    "a.ts": "class Menu {\n  open() {}\n}\n",
    "folder/a": "",
    "folder/b": "",
    "a.html": "<h1>Title</h1><p>Words</p>",
    "a.pdf": pdfOf(["first", "second"]),
    "a.ipynb": notebookOf(["first", { source: "second", outputs }]),
    "a.zip": zipOf(entriesOf({ "in/a.txt": TEXT })),
    "long.ipynb": notebookOf([{ outputs: [{ ...outputs[0], text: "row\n".repeat(500) }] }]),
  });
  const database = new DatabaseSync(place.path("a.db"));
  database.exec("CREATE TABLE t (word); INSERT INTO t VALUES ('first'), ('second'), ('third')");
  database.close();
  const pi = await place.start();

  const results = await pi.calls(READS.map(([args]) => ({ tool: "read", args })));
  for (const [index, [args, pattern]] of READS.entries())
    expect.soft(results[index].text.replace(/.*\n/, ""), JSON.stringify(args)).toMatch(pattern);
  expect(results[0].details).toMatchObject({
    version: expect.any(Number),
    kind: "text",
    lines: { total: 4, shown: 1 },
    bytes: { total: 20, shown: expect.any(Number) },
    truncated: false,
    omissions: [],
  });
  const { details } = await pi.call("read", { path: "long.ipynb" });
  expect(details.omissions).toMatchObject([{ what: expect.any(String), part: "output=1.1" }]);
});
