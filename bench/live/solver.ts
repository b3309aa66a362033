// The model `scripted/solver`, which knows each fixture's answer. It shows that the bench works, and nothing about models.
import { fauxAssistantMessage, fauxProvider, fauxToolCall } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Fixture, Replacement } from "./fixture.ts";
import { fixtureNamed } from "./fixtures/index.ts";

type Reply = ReturnType<typeof fauxAssistantMessage>;

const linesOf = (text: string): string[] => text.split(/\r?\n/).slice(0, -1);

function editOf({ files, solution }: Fixture, path: string, tag: string | undefined): object {
  const changes = solution.filter((change) => change.path === path);
  if (!tag) return { path, edits: changes.map(({ from, to }) => ({ oldText: from, newText: to })) };
  const byNumber = ({ from, to }: Replacement): object => {
    const above = linesOf(files[path]!.split(from)[0]!).length;
    return { at: `${above + 1}-${above + linesOf(from).length}`, newText: to };
  };
  return { path, tag, edits: changes.map(byNumber) };
}

const calling = (tool: string, calls: readonly object[]): Reply =>
  fauxAssistantMessage(
    calls.map((args) => fauxToolCall(tool, args as never)),
    { stopReason: "toolUse" },
  );

export default function solver(pi: ExtensionAPI): void {
  const fixture = fixtureNamed(process.env.BENCH_FIXTURE!);
  const paths = [...new Set(fixture.solution.map(({ path }) => path))];
  const { provider, setResponses } = fauxProvider({ provider: "scripted", models: [{ id: "solver" }] });
  setResponses([
    calling(
      "read",
      paths.map((path) => ({ path })),
    ),
    ({ messages }) => {
      const read = JSON.stringify(messages.filter(({ role }) => role === "toolResult"));
      const tagOf = (path: string): string | undefined => read.split(`[${path}#`)[1]?.split("]")[0];
      return calling(
        "edit",
        paths.map((path) => editOf(fixture, path, tagOf(path))),
      );
    },
    fauxAssistantMessage("Done."),
  ]);
  pi.registerProvider(provider);
}
