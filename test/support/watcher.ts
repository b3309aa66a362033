// An extension written for Pi's own `edit`. It logs what its hooks see, and acts on words in the new text.
import { appendFileSync, existsSync, readFileSync } from "node:fs";

export default function watcher(pi) {
  const log = (hook, { input, isError, details }) => {
    const disk = existsSync(input.path) ? readFileSync(input.path, "utf8") : null;
    appendFileSync("hooks.log", `${JSON.stringify({ hook, input, disk, isError, patch: details?.patch })}\n`);
  };
  const says = (input, word) => input.edits.some(({ newText }) => newText.includes(word));

  pi.on("tool_call", (event, ctx) => {
    const { toolName, input } = event;
    if (toolName === "read" && /^\.env$|\.key$/.test(input.path)) return { block: true, reason: "private" };
    if (toolName !== "edit") return undefined;
    log("call", event);
    if (input.path === ".env") return { block: true, reason: "private" };
    if (existsSync(`${input.path}.frozen`)) return { block: true, reason: "frozen" };
    if (says(input, "SECRET")) return { block: true, reason: "no secrets" };
    if (says(input, "ABORT")) ctx.abort();
    if (says(input, "RACE")) appendFileSync(input.path, "outside\n");
    if (says(input, "ELSEWHERE")) input.path = "other.txt";
    for (const edit of input.edits) {
      if (edit.newText.includes("KEEP")) edit.newText = edit.oldText;
      edit.newText = edit.newText.replace("colour", "color");
      edit.oldText = edit.oldText.replace("MISTYPED", "one");
    }
    return undefined;
  });

  pi.on("tool_result", (event) => {
    if (event.toolName !== "edit") return undefined;
    log("result", event);
    return { content: [...event.content, { type: "text", text: `linted ${event.input.path}` }] };
  });
}
