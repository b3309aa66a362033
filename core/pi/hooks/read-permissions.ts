import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { createQueue } from "../../async/queue.ts";
import { expandPath } from "../../files/paths.ts";
import { namesOfPath } from "./hook-input.ts";
import { type ProxyCalls, reasonOf, resultOf } from "./proxy-calls.ts";

/** What hooks on `read` say of each file. A question may prompt the user, so its answer stands until a real read. */
export class ReadPermissions {
  /** By absolute path: the hook's reason, or undefined if it let the read pass. */
  private readonly answers = new Map<string, string | undefined>();
  private readonly inTurn = createQueue();

  /** A real read is about to meet the hooks. */
  reopen(path: string, cwd: string): void {
    this.answers.delete(keyOf(path, cwd));
  }

  /** A real read got past them. */
  grant(path: string, cwd: string): void {
    this.answers.set(keyOf(path, cwd), undefined);
  }

  /** Whether hooks have already said yes, for when they cannot be asked. */
  isGranted(path: string, cwd: string): boolean {
    return namesOfPath(path, cwd)
      .map((name) => keyOf(name, cwd))
      .every((key) => this.answers.has(key) && this.answers.get(key) === undefined);
  }

  /** Why the model may not read a file, under any of its names, or undefined if it may. */
  ask(path: string, proxyCalls: ProxyCalls, ctx: ExtensionToolContext): Promise<string | undefined> {
    return this.inTurn(async () => {
      for (const name of namesOfPath(path, ctx.cwd)) {
        const key = keyOf(name, ctx.cwd);
        if (!this.answers.has(key)) {
          const result = await proxyCalls.call("read", { path: name }, ctx, async () => resultOf(`[${name}]`));
          if (ctx.signal?.aborted) return "Operation aborted";
          this.answers.set(key, result.isError ? reasonOf(result) : undefined);
        }
        if (this.answers.get(key) !== undefined) return this.answers.get(key);
      }
      return undefined;
    });
  }
}

/** A malformed file URL is left for the read itself to report. */
function keyOf(path: string, cwd: string): string {
  return path.startsWith("file:") ? path : expandPath(path, cwd);
}
