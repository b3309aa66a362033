import { parseArgs } from "node:util";
import { clip, count } from "../../core/messages/words.ts";
import { loadChanges, SOURCE_HELP } from "../history.ts";
import { table } from "../offline/table.ts";

export const summary = "Real changes through each editor, as LF and as CRLF with a BOM";
export const usage = `Usage: npm run bench -- replay [SOURCE...]\n${summary}.\n\n${SOURCE_HELP}`;

export default async function replay(args: string[]): Promise<void> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const { replay } = await import("../offline/replay.ts");
  const changes = await loadChanges(positionals);
  console.error(`Replaying ${count(changes.length, "change")}`);
  const tallies = await replay(changes);
  console.log(
    table([
      ["Editor", "Form", "Byte-exact", "No such call", "Refused", "Wrong bytes"],
      ...tallies.map(({ editor, form, exact, unsayable, refused, wrong }) => [
        editor,
        form,
        exact,
        ...[unsayable, refused, wrong].map((paths) => paths.length),
      ]),
    ]),
  );
  for (const { editor, form, unsayable, refused, wrong } of tallies) {
    for (const [fault, paths] of Object.entries({ "no such call": unsayable, refused, "wrong bytes": wrong })) {
      for (const path of paths) console.log(`${editor}, ${form}, ${fault}: ${JSON.stringify(clip(path, 400))}`);
    }
    if (refused.length + wrong.length > 0) process.exitCode = 1;
  }
}
