import { readFileSync } from "node:fs";
import unzipper from "unzipper";
import type { Input, TextProjection } from "../../core/api.ts";
import { Standalone } from "../../core/testing/standalone.ts";
import defaults, { office } from "../../plugins.config.ts";
import type { OfficeBounds } from "../../projectors/office/index.ts";
import project from "../../projectors/office/project.ts";

/** All of a file or a part in one piece: the projector runs in this process, with no limit on one read. */
export async function wholeText(file: string, selector?: string): Promise<string> {
  let text = "";
  const unlimited = {
    ...office({ bounds: { batchBytes: Infinity } }),
    async project(input: Input<OfficeBounds>) {
      text = ((await project(input)) as TextProjection).text;
      return { text: "" };
    },
  };
  await new Standalone("/", [defaults, { plugins: [unlimited] }]).read({ path: file, selector });
  return text;
}

export async function isSavedByOffice(file: string): Promise<boolean> {
  const zip = await unzipper.Open.buffer(readFileSync(file)).catch(() => undefined);
  const facts = await zip?.files.find(({ path }) => path === "docProps/app.xml")?.buffer();
  return facts?.includes("Application>Microsoft") ?? false;
}
