import { readFile } from "node:fs/promises";
import {
  createReadToolDefinition,
  detectSupportedImageMimeTypeFromFile,
  type ExtensionAPI,
  type ReadOperations,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { Type } from "@sinclair/typebox";
import type { Setup } from "../../config/setup.ts";
import { printable } from "../../messages/words.ts";
import type { Conversation } from "../session/conversation.ts";
import { readRenderers } from "./render.ts";

const parameters = Type.Object({
  path: Type.String(),
  offset: Type.Optional(Type.Integer()),
  limit: Type.Optional(Type.Integer()),
  selector: Type.Optional(Type.String()),
  ranges: Type.Optional(Type.String()),
  find: Type.Optional(Type.String()),
});

function describe({ projectors, openers }: Setup): string {
  const readers = [...new Set([...projectors, ...openers])];
  const onRequest = readers.flatMap((plugin) => (plugin.parts?.required ? [plugin.parts.forms] : []));
  const kinds = readers.flatMap((plugin) => (plugin.parts?.required ? [] : [plugin.summary]));
  return [
    `Read ${["text (as N:line, or every third N)", "images", ...kinds].join(", ")}.`,
    'ranges: "20-40,90-", "-5" (last). Path a.go:141 gives that line\'s function.',
    "find: phrase to search for in any of these.",
    `selector: ${[...onRequest, "raw", ...(kinds.length ? ["or a part"] : [])].join(", ")}.`,
    "On a folder: find searches all files, outline maps them, symbol= shows the declaration.",
  ].join(" ");
}

/** Pi's own `read`, as the user has set it up. */
export function stockRead(pi: ExtensionAPI, cwd: string, operations?: ReadOperations): ToolDefinition {
  return createReadToolDefinition(cwd, {
    operations,
    autoResizeImages: pi.getSettings().images?.autoResize,
  }) as unknown as ToolDefinition;
}

export function readTool(pi: ExtensionAPI, conversation: Conversation): ToolDefinition {
  const stock = createReadToolDefinition(conversation.cwd) as unknown as ToolDefinition;
  // An override inherits none of these.
  const { outputSchema, constrainedSampling, promptSnippet, promptGuidelines } = stock;
  return {
    name: "read",
    label: "read",
    description: describe(conversation.setup),
    parameters,
    outputSchema,
    constrainedSampling,
    promptSnippet,
    promptGuidelines,
    prepareArguments: (raw) => conversation.prepareRead(raw),
    async execute(id, args, signal = new AbortController().signal, onUpdate, ctx) {
      const ask = conversation.askToRead(() => ctx);
      const mayShow = async (path: string): Promise<boolean> => (await ask(path)) === undefined;
      const started = performance.now();
      let reached = "";
      const onProgress = (words: string): void => {
        reached = `, ${printable(words)}`;
      };
      const progress = setInterval(() => {
        const text = `Reading… ${Math.round((performance.now() - started) / 1000)} s${reached}`;
        onUpdate?.({ content: [{ type: "text", text }], details: undefined });
      }, 1000);
      const image = async (file: string, path: string, notes: readonly string[]) => {
        const type = await detectSupportedImageMimeTypeFromFile(file);
        if (!type) return undefined;
        const operations = {
          access: async () => {},
          readFile: () => readFile(file),
          detectImageMimeType: async () => type,
        };
        const shown = await stockRead(pi, ctx.cwd, operations).execute(id, { path }, signal, undefined, ctx);
        return { ...shown, content: [...shown.content, ...notes.map((text) => ({ type: "text" as const, text }))] };
      };
      const result = await conversation
        .read(args, ctx, { signal, image, onProgress, mayShow }, id)
        .finally(() => clearInterval(progress));
      if ("content" in result) return result;
      return {
        content: [{ type: "text", text: result.text }],
        details: result.details,
        structuredContent: result.plain,
      };
    },
    ...readRenderers(stock),
  };
}
