import { execSync } from "node:child_process";
import { sawShell, sawWrite } from "../../../core/watch/other-tools.ts";
import { project, refusalOf } from "../../support/project.ts";

export const textOf = (words) =>
  words
    .split(" ")
    .map((word) => `${word}\n`)
    .join("");
export const tagsIn = (text) => [...text.matchAll(/#([0-9A-F]{16})\]/g)].map((match) => match[1]);

/** A project whose first file is the one that `send` edits. */
export function editing(files, config) {
  const place = project(files, config);
  const [path] = Object.keys(files);
  const send = (edits, rest) => place.call("edit", { path, edits: [edits].flat(), ...rest });
  return {
    ...place,
    send,
    text: () => place.get(path),
    words: () => place.get(path).trimEnd().replaceAll("\n", " "),
    look: (ranges) => place.tag(path, { ranges }),
    outside: (words) => place.put(path, textOf(words)),
    async refusal(edits, rest) {
      const before = place.get(path);
      const message = await refusalOf(send(edits, rest));
      if (place.get(path) !== before) throw new Error("A refused call changed the file");
      return message;
    },
    shell: (command) => sawShell(command, execSync(command, { cwd: place.cwd }).toString(), place.engine.registry),
    write(name, content) {
      place.put(name, content);
      return sawWrite(name, content, place.engine.registry, new AbortController().signal);
    },
  };
}

/** The text that some edits leave of a file that was read whole. */
export async function edited(name, text, edits) {
  const place = editing({ [name]: text });
  await place.look();
  await place.send(edits);
  return place.text();
}
