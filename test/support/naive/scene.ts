import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Config } from "../../../core/api.ts";
import { Standalone } from "../../../core/testing/standalone.ts";
import { Random } from "./random.ts";
import type { Tally } from "./tally.ts";

const STEPS = 60;

export interface Outcome {
  readonly text: string;
  readonly refused: boolean;
}

/** A kind of conversation. A step throws at the first thing that the naive model disputes. */
export type Kind = new (scene: Scene) => { step(): Promise<void> };

/** An edit took a look-alike for its lines, where the bytes suggested another history than the real one. */
export class Misled extends Error {}

/** Plays one random conversation on real files. */
export async function play(Conversation: Kind, seed: number, tally: Tally): Promise<void> {
  const scene = new Scene(seed, tally);
  try {
    const conversation = new Conversation(scene);
    for (let step = 0; step < STEPS; step++) await conversation.step();
  } catch (cause) {
    if (cause instanceof Misled) return void tally.misled++;
    throw scene.dispute(cause);
  } finally {
    rmSync(scene.cwd, { recursive: true });
  }
}

/** A folder with the pipelines on it, and a log of all that was done there. */
export class Scene {
  readonly cwd = realpathSync(mkdtempSync(join(tmpdir(), "splice-proof-")));
  readonly log: unknown[] = [];
  readonly random: Random;
  readonly tally: Tally;
  engine!: Standalone;
  private readonly seed: number;
  private config: Config = {};

  constructor(seed: number, tally: Tally) {
    this.seed = seed;
    this.random = new Random(seed);
    this.tally = tally;
  }

  start(config: Config): void {
    this.config = config;
    this.engine = new Standalone(this.cwd, [config]);
  }

  reload(): void {
    const journals = JSON.stringify([...this.engine.branch]);
    this.start(this.config);
    this.engine.branch = new Map(JSON.parse(journals));
    this.record("reload");
  }

  async read(args: object): Promise<string> {
    const { text, refused } = await this.send("read", args, this.engine.read(args));
    assert(!refused, "a read was refused");
    return text;
  }

  /** Sends the read that a refusal asks for, if it does. */
  async readAsAsked(refusal: string): Promise<void> {
    const call = /read (\{.*\})/.exec(refusal)?.[1];
    if (call) await this.read(JSON.parse(call));
  }

  edit(args: object): Promise<Outcome> {
    return this.send("edit with places", args, this.engine.edit("edit", args));
  }

  async send(tool: string, args: object, answer: Promise<{ text: string }>): Promise<Outcome> {
    const outcome = await answer.then(
      ({ text }) => ({ text, refused: false }),
      (error: Error) => ({ text: error.message, refused: true }),
    );
    this.record(tool, args, outcome.text);
    const said = outcome.text.replace(/^(\d+:|-).*/gm, "");
    assert(!/ failed: |Cannot read prop|is not a function|not iterable/.test(said), "a plugin crashed");
    if (tool !== "read") this.tally[outcome.refused ? "refusals" : "writes"]++;
    return outcome;
  }

  /** An error with all that led to it. */
  dispute(cause: unknown): Error {
    const steps = this.log.map((entry) => JSON.stringify(entry)).join("\n");
    return new Error(`${steps}\nSeed ${this.seed}: ${(cause as Error).message}`, { cause });
  }

  record(operation: string, ...facts: unknown[]): void {
    this.tally.count(operation);
    this.log.push([operation, ...facts]);
  }
}

/** The parts of a result or a refusal that each start with a `[path#TAG]`. */
export function sectionsIn(text: string): { path: string; section: string }[] {
  return text.split(/(?=\[[\w/.]+#\w+(?:#\w+)?\])/).flatMap((section) => {
    const [, path, tag] = /^\[([\w/.]+)(?:#\w+)?#(\w+)\]/.exec(section) ?? [];
    const [own] = section.split(/\n[\w/]+\.\w+(?:#\w+)?: /);
    return path ? [{ path, section: own!.replace(/^.*?\]/, `[${path}#${tag}]`) }] : [];
  });
}
