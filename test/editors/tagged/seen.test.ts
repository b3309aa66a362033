import { describe, expect, it } from "vitest";
import { sawGrep } from "../../../core/watch/other-tools.ts";
import { tagIn } from "../../support/project.ts";
import { editing, tagsIn, textOf } from "./support.ts";

const opened = (words) => editing({ f: textOf(words) });
const put = (at, newText = "X") => ({ at: String(at), newText });
const TOP = { before: "1", newText: "new" };

describe("unseen lines", () => {
  it("are shown by the refusal, after which the same call lands", async () => {
    const file = opened("a b c d e");
    await file.look("3");
    expect(await file.refusal(put("2-4"))).toMatch(/not seen line 2,4\..*\n\[f#\w+\]\n2:b\n4:d$/);
    await file.send(put("2-4"));
    expect(file.words()).toBe("a X e");
  });

  it("are shown in the numbers of the call's tag", async () => {
    const file = opened("a b c d e");
    const tag = await file.look("1");
    await file.send(TOP);
    expect(await file.refusal(put(5), { tag })).toContain(`[f#${tag}]\n5:e`);
    await file.send(put(5), { tag });
    expect(file.words()).toBe("new a b c d X");
  });

  it("are shown up to 60, and beyond that as their ends, with the read to send", async () => {
    const file = editing({ f: "x\n".repeat(500) });
    expect((await file.refusal(put("1-60"))).match(/^\d+:x$/gm)).toHaveLength(60);
    expect(await file.refusal(put("1-500"))).toMatch(/\]\n61:x\n…\n500:x\n\[Read the rest first: .*"ranges":"61-500"/);
    await file.look("61-500");
    await file.send(put("1-500"));
    expect(file.words()).toBe("X");
  });

  it("do not include blank ones beside a seen line, or either neighbour of an insertion", async () => {
    const file = opened("a  b  c d e");
    await file.look("3,7");
    expect(await file.refusal({ after: "5", newText: "x" })).toContain("not seen line 5");
    await file.send([put("2-4"), { after: "6", newText: "x" }]);
    expect(file.words()).toBe("a X c d x e");
  });

  it("include those that all changed but the result did not show", async () => {
    const file = editing({ f: "k 1\n".repeat(30) });
    const tag = tagIn(await file.send({ oldText: "k", newText: "j", all: true }));
    expect(await file.refusal(put(25), { tag })).toContain("not seen line 25");
  });
});

describe("rows of other tools", () => {
  const files = { "src/a-1-b.txt": "\uFEFFone\r\ntwo  \r\nthree\r\nfour\r\n", "src/c.txt": "two\n" };
  const lands = async (place, at) =>
    place.send(put(at)).then(
      () => true,
      (error) => !/not seen|another tool/.test(error.message) && Promise.reject(error),
    );

  it.each([
    "grep -n two src/a-1-b.txt",
    "grep -rn two .",
    "grep -rn -B1 three src",
    "cd src && grep -n -A1 one 'a-1-b.txt'",
    '(cd src; grep -n two "c.txt"); grep -n -C1 three src/a-1-b.txt',
    "cat -n src/a-1-b.txt | sed -n 2p",
    "nl src/a-1-b.txt",
    "git init -q && git add . && git -C src grep -n two",
    "git init -q && git add . && git grep --heading --break -n two",
    'grep -Hn two "$PWD/src/a-1-b.txt"',
  ])("are seen in %s", async (command) => {
    const place = editing(files);
    await place.shell(command);
    expect(await lands(place, 2)).toBe(true);
  });

  it.each([
    "grep -n one src/a-1-b.txt",
    "tail -n +2 src/a-1-b.txt | grep -n three",
    "grep -no tw src/a-1-b.txt",
    "grep -n two src/a-1-b.txt; tail -n +3 src/a-1-b.txt | grep -n four",
    "grep -n two src/a-1-b.txt; sed -i s/two/2/ src/a-1-b.txt",
    "echo 2:two",
  ])("are not seen in %s", async (command) => {
    const place = editing(files);
    await place.shell(command);
    expect(await lands(place, 2)).toBe(false);
  });

  it.each([
    ["src", "a-1-b.txt:2: two  \na-1-b.txt:3: th... [truncated]"],
    ["src/a-1-b.txt", "a-1-b.txt-2- two  "],
  ])("are seen in Pi's grep of %s", async (path, output) => {
    const place = editing(files);
    await sawGrep(path, output, place.engine.registry);
    expect([await lands(place, 3), await lands(place, 2)]).toEqual([false, true]);
  });

  it("count for the files shape too", async () => {
    const file = opened("a b c");
    const tag = await file.look("1");
    await file.shell("grep -n c f");
    await file.splices("f", tag, [{ startLine: 3, deleteCount: 1 }]);
    expect(file.words()).toBe("a b");
  });
});

describe("a number that could mean two places", () => {
  /** Each offered tag must land the same edit on the line shown under it. */
  async function outcomes(arrange, edit) {
    const results = [];
    for (const choice of [0, 1]) {
      const file = opened("a b c d e f g h");
      const refusal = await file.refusal(edit, await arrange(file));
      expect(refusal).toContain("could mean two places");
      const rows = refusal.split("\n").filter((row) => /^\d/.test(row));
      await file.send(edit, { tag: tagsIn(refusal)[choice] });
      results.push(`${rows[choice]} > ${file.words()}`);
    }
    return results.sort();
  }
  const BOTH = ["6:e > new a b c d X f g h", "6:f > new a b c d e X g h"];

  it.each(
    Object.entries({
      "no tag after our edit": async (file) => {
        await file.look();
        await file.send(TOP);
      },
      "no tag after an outside change": async (file) => {
        await file.shell("grep -n f f");
        file.outside("new a b c d e f g h");
      },
      "a result's tag, and a number from grep": async (file) => {
        await file.shell("grep -n '[af]' f");
        return { tag: tagIn(await file.send(TOP)) };
      },
      "a result's tag, and a number from write": async (file) => {
        await file.write("f", file.text());
        return { tag: tagIn(await file.send(TOP)) };
      },
      "a tag older than a grep": async (file) => {
        const tag = await file.look();
        await file.send(TOP);
        await file.shell("grep -n e f");
        return { tag };
      },
      "a tag older than a read": async (file) => {
        const tag = await file.look();
        await file.send(TOP);
        await file.look("5-7");
        return { tag };
      },
    }),
  )("is refused with both: %s", async (_, arrange) => {
    expect(await outcomes(arrange, put(6))).toEqual(BOTH);
  });

  it("is settled by a look, but not by a result or a refusal", async () => {
    const file = opened("a b c");
    await file.look();
    await file.send(TOP);
    for (const _ of [1, 2]) expect(await file.refusal(put(2))).toContain("two places");
    await file.shell("grep -n a f");
    await file.send(put(2));
    expect(file.words()).toBe("new X b c");
  });

  it("is none where nothing above it has shifted", async () => {
    const file = opened("a b c d");
    await file.look();
    await file.send([put(1, "A"), put(4, "d1\nd2")]);
    await file.send(put(1, "AA"));
    file.outside("AA b c d1 d2 more");
    await file.send(put(2));
    expect(file.words()).toBe("AA X c d1 d2 more");
  });

  it("is settled by an oldText that only one of them holds, never by a neighbour's", async () => {
    const file = opened("a x1 x2 b");
    await file.shell("grep -n x2 f");
    file.outside("new a x1 x2 b");
    expect(await file.refusal({ at: "3", oldText: "x", newText: "y" })).toContain("two places");
    const other = opened("a x1 x2 b");
    await other.shell("grep -n x2 f");
    other.outside("new a x1 x2 b");
    expect(await other.send({ at: "3", oldText: "x2", newText: "y" })).toContain("@@ 4");
    expect(other.words()).toBe("new a x1 y b");
  });

  it("is refused where the line that was shown is gone", async () => {
    const file = opened("a x1 x2 b");
    await file.shell("grep -n x1 f");
    file.outside("a x2 b");
    expect(await file.refusal({ at: "2", oldText: "x", newText: "y" })).toContain("is not where you saw it");
  });

  it("is shown afresh when its lines have changed", async () => {
    const file = opened("a b c");
    const tag = await file.look();
    file.outside("a B c");
    const refusal = await file.refusal(put(2), { tag });
    expect(refusal).toMatch(/stale: the file changed on disk.*\n1:a\n2:B\n3:c$/s);
    await file.send(put(2), { tag: tagIn(refusal) });
    expect(file.words()).toBe("a X c");
  });
});

describe("a tag", () => {
  it("keeps before and after with their line, whatever our edits did beside it", async () => {
    const file = opened("a b c");
    const tag = await file.look();
    await file.send([put(1, "A\nA2"), { after: "2", newText: "first" }, put(3, "")], { tag });
    await file.send(
      [
        { after: "2", newText: "second" },
        { before: "2", newText: "above" },
      ],
      { tag },
    );
    expect(file.words()).toBe("A A2 above b second first");
    expect(await file.refusal({ after: "3", newText: "x" }, { tag })).toContain("stale");
  });

  it("may be cut to four digits, or stand in the path", async () => {
    const file = opened("a b c");
    const tag = await file.look();
    await file.send(TOP);
    await file.send(put(1), { tag: tag.slice(0, 4).toLowerCase() });
    await file.send(put(2, "Y"), { path: `f#${tag.slice(0, 6)}` });
    expect(await file.refusal(put(3), { tag: tag.slice(0, 3) })).toContain("unknown");
    expect(file.words()).toBe("new X Y c");
  });

  it("is refused when it fits two versions", async () => {
    const file = opened("a");
    const byPrefix = new Map();
    for (let count = 0; ; count++) {
      file.outside(`v${count}`);
      const prefix = (await file.look()).slice(0, 4);
      if (byPrefix.has(prefix)) return expect(await file.refusal(put(1), { tag: prefix })).toContain("too short");
      byPrefix.set(prefix, count);
    }
  });

  it("belongs to path alone", async () => {
    const place = editing({ f: textOf("a b"), g: textOf("a b") });
    const [tag] = [await place.look(), await place.tag("g")];
    await place.send(TOP, { path: "g" });
    expect(await place.refusal({ after: "1", move: "g:2" }, { tag })).toMatch(/^Nothing written\. g: .*two places/);
  });
});

describe("within one message", () => {
  it("a look does not count yet", async () => {
    const file = opened("a b c");
    const refusal = await file.engine.inOneMessage(() => file.look().then(() => file.refusal(put(2))));
    expect(refusal).toContain("not seen line 2");
  });

  it("a look does not settle a number", async () => {
    const file = opened("a b c");
    await file.look();
    file.outside("new a b c");
    expect(await file.engine.inOneMessage(() => file.look().then(() => file.refusal(put(2))))).toContain("two places");
  });

  it("what the model wrote counts at once", async () => {
    const file = opened("old");
    await file.engine.inOneMessage(async () => {
      await file.write("f", textOf("a b c"));
      await file.send(put(2));
      await file.send(put(2, "Y"));
    });
    expect(file.words()).toBe("a Y c");
  });
});
