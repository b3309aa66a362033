// Whatever a refusal of `edit` offers lands when it is sent, at the place that it said.
import { expect, test } from "vitest";
import { Programmer } from "../support/naive/blocks/program.ts";
import { Random } from "../support/naive/random.ts";
import { rebuild } from "../support/naive/rebuild.ts";
import { project, readCallsIn, tagIn } from "../support/project.ts";

/** Each use of a place: its edit, and what that makes of some lines with the place at indexes `from` up to `to`. */
const usesIn = ({ comment }) => {
  const newText = comment.replace("About it", "New");
  const insert = (lines, at) => lines.toSpliced(at, 0, newText);
  return [
    [(at) => ({ at, newText }), (lines, from, to) => lines.toSpliced(from, to - from, newText)],
    [(at) => ({ at, newText: "" }), (lines, from, to) => lines.toSpliced(from, to - from)],
    [(before) => ({ before, newText }), (lines, from) => insert(lines, from)],
    [(after) => ({ after, newText }), (lines, _, to) => insert(lines, to)],
    [(copy) => ({ after: "end", copy }), (lines, from, to) => [...lines, ...lines.slice(from, to)]],
    [
      (move) => ({ after: "end", move }),
      (lines, from, to) => [...lines.toSpliced(from, to - from), ...lines.slice(from, to)],
    ],
  ];
};

function somePlace(lines, random) {
  const texts = lines.map((line) => line.trim()).filter(Boolean);
  const text = () => random.pick(texts);
  const opener = () => random.pick(texts.filter((line) => /\{|^if|\bdo\b/.test(line)));
  const first = 1 + random.below(lines.length);
  const isOnce = (line) => lines.filter((other) => other.includes(line.trim())).length === 1;
  const far = lines.findLastIndex(isOnce);
  return random.pick([
    text,
    opener,
    () => text().slice(1),
    () => `${text()} ... ${text()}`,
    () => `${opener()} ... ${lines[far].trim()}`,
    () => `${opener()} ... ${random.pick(texts.filter((line) => /^(\}|fi|done|end)/.test(line)))}`,
    () => random.pick(lines.join().match(/item\d+_/g)).slice(0, random.pick([-1, 20])),
    () => `${first}-${Math.min(lines.length, first + random.pick([0, 5, 50, 120]))}`,
    () => `${lines.findIndex(isOnce) + 1}-${far + 1}`,
  ])();
}

const filled = (lines) => lines.filter(Boolean).join("\n");
const rangeOf = (place) => [place.split("-")[0], place.split("-").at(-1)].map(Number);
const rowsIn = (text) => [...text.matchAll(/^(\d+):(.*)/gm)].map(([, number, text]) => [Number(number), text]);

/** Each offer: its kind, the place and tag to send, and the lines that it stands for. `meant` are those of `sent`. */
function offersIn(refusal, sent, meant) {
  const [advice] = refusal.split("\n");
  const tag = tagIn(refusal) ?? sent.tag;
  const numbered = (kind, places) => places.map((place) => ({ kind, place, tag, lines: rangeOf(place) }));
  const after = (pattern) => pattern.exec(advice)?.[1];
  const [unread, statement] = [/unread, send at: (".*")\.$/, /statement, send (".*")\.$/].map(after);
  const placeAfter = ({ ranges }) => {
    const lines = /two places|where you saw/.test(advice) ? rangeOf(ranges) : meant;
    return { place: lines.join("-"), lines };
  };
  return [
    numbered("one of several", after(/Send ("\d.*"):$/)?.match(/[\d-]+/g) ?? []),
    numbered("a whole line", /its number:$/.test(advice) ? rowsIn(refusal).map(([number]) => `${number}`) : []),
    numbered("a block's end", after(/send after: "(\d+)"/)?.split() ?? []),
    numbered(
      "a name's lines",
      [...refusal.matchAll(/^ *"([\d-]+)" \S/gm)].map(([, place]) => place),
    ),
    unread ? { kind: "a run to delete", place: JSON.parse(unread), tag: sent.tag, lines: meant } : [],
    statement ? { kind: "a whole statement", place: JSON.parse(statement), tag: sent.tag } : [],
    /resend this call/.test(advice) ? { kind: "the same call", ...sent, lines: meant } : [],
    /read below/.test(advice) && !meant ? { kind: "a read", ...sent } : [],
    meant ? readCallsIn(refusal).map((read) => ({ kind: "a read's numbers", read, ...placeAfter(read) })) : [],
  ].flat();
}

test("each place, run and read that a refusal offers lands, and no refusal prints over 60 unseen lines", async () => {
  const p = project();
  const kinds = new Set();
  for (let seed = 1; seed <= 300 * Number(process.env.LAW_RUNS ?? 1); seed++) {
    const random = new Random(seed);
    const programmer = new Programmer(random);
    const functions = random.several(4, 12, () => programmer.func());
    const path = `a.${programmer.language.extension}`;
    // One function is there twice.
    const old = programmer.linesOf([...functions, functions[1]]).slice(0, -1);
    const save = (lines) => p.put(path, `${lines.join("\n")}\n`);
    const send = (edit, tag) =>
      p.edit(path, tag, [edit]).then(
        () => "",
        (error) => error.message,
      );
    p.engine.branch = new Map();
    save(old);

    // The model may have read some of the file, and shifted it since.
    const read = random.chance(70)
      ? await p.read(path, { ranges: `${1 + random.below(20)}+${1 + random.below(50)}` })
      : "";
    const top = random.chance(50) ? ["", "", ""] : [];
    if (top.length > 0)
      await send({ oldText: old.slice(0, 2).join("\n"), newText: [...top, ...old.slice(0, 2)].join("\n") });
    const lines = [...top, ...old];
    // Only a long deletion is offered a run, and chance alone seldom gives one.
    const isLong = seed % 10 === 0 && old.length > 100;
    const uses = usesIn(programmer.language);
    const [editAt, apply] = isLong ? uses[1] : random.pick(uses);
    const long = `${1 + random.below(20)}-${90 + random.below(10)}`;
    const place = isLong ? long : random.chance(8) ? functions[1].name : somePlace(old, random);
    const isNumbers = /^\d+-/.test(place);
    const sent = { place, tag: isNumbers || random.chance(50) ? tagIn(read) : undefined };
    const refusal = await send(editAt(place), sent.tag);
    const seen = new Set(rebuild(read).map(({ text }) => text));
    expect(rowsIn(refusal).filter(([, text]) => !seen.has(text)).length).toBeLessThanOrEqual(60);

    const records = JSON.stringify([...p.engine.branch]);
    const meant = isNumbers ? rangeOf(place).map((line) => line + (sent.tag ? top.length : 0)) : undefined;
    for (const offer of offersIn(refusal, sent, meant)) {
      const story = `seed ${seed}: ${JSON.stringify(editAt(place))}\n${refusal}\n${JSON.stringify(offer)}`;
      const follow = async (tag) => {
        save(lines);
        p.engine.branch = new Map(JSON.parse(records));
        const reads = await Promise.all((offer.read ? [offer.read] : readCallsIn(refusal)).map((call) => p.read(call)));
        const again = await send(editAt(offer.place), offer.read ? tagIn(reads[0]) : tag);
        const wanted = again ? lines : offer.lines && apply(lines, offer.lines[0] - 1, offer.lines[1]);
        if (wanted) expect.soft(filled(p.get(path).split("\n")), story).toBe(filled(wanted));
        return again;
      };
      // A guard may still object to what the edit does there.
      expect.soft(await follow(offer.tag), story).toMatch(/^$|you counted|changes nothing/);
      // A model that changes the place and forgets the tag may be refused, but must not land elsewhere.
      if (offer.tag !== sent.tag) await follow(sent.tag);
      kinds.add(offer.kind);
    }
  }
  expect(kinds.size).toBe(9);
});
