import {
  createEditToolDefinition,
  createReadToolDefinition,
  createWriteToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { loadRecording } from "../../bench/conversations/recording.ts";
import { folder } from "../support/project.ts";

const TOOLS = { read: createReadToolDefinition, edit: createEditToolDefinition, write: createWriteToolDefinition };

export const steps = (from, to, word = "step") =>
  Array.from({ length: to - from + 1 }, (_, at) => `const ${word}${from + at} = await stir(pot, ${from + at});\n`).join(
    "",
  );

/** Writes a conversation as Pi would, with the results of Pi's own tools on a scratch folder. */
export function recorder(files = {}) {
  const place = folder(files);
  const entries = [];
  const talk = {
    ...place,
    entries,
    leaf: null,
    add(entry) {
      entries.push({ id: `e${entries.length}`, parentId: talk.leaf, ...entry });
      talk.leaf = entries.at(-1).id;
      return talk.leaf;
    },
    say: (role, content, rest) => talk.add({ type: "message", message: { role, content, ...rest } }),
    /** Gives the id of the reply's entry. */
    async call(name, args, output) {
      const id = `call${entries.length}`;
      const reply = talk.say("assistant", [{ type: "toolCall", id, name, arguments: args }]);
      const tool = TOOLS[name]?.(place.cwd);
      const text = (text) => [{ type: "text", text }];
      const { content, ...rest } =
        output === undefined
          ? await tool
              .execute(id, tool.prepareArguments?.({ ...args }) ?? args)
              .catch((error) => ({ content: text(error.message), isError: true }))
          : { content: text(output) };
      talk.say("toolResult", content, { toolCallId: id, toolName: name, ...rest });
      return reply;
    },
    read: (path, args) => talk.call("read", { path, ...args }),
    edit: (path, oldText, newText) => talk.call("edit", { path, edits: [{ oldText, newText }] }),
    text: () =>
      [{ type: "session", version: 3, cwd: place.cwd }, ...entries]
        .map((entry) => `${JSON.stringify(entry)}\n`)
        .join(""),
    load: (text = talk.text()) => loadRecording(folder({ "talk.jsonl": text }).path("talk.jsonl")),
  };
  return talk;
}
