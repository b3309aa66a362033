import { createAgentSession, DefaultResourceLoader, SessionManager } from "@earendil-works/pi-coding-agent";
import { expect, it, onTestFinished, vi } from "vitest";
import { configOf, firstLineEdits, workplace } from "../../../support/pi.ts";
import { PACKAGE_ROOT, SCRIPTED_MODEL } from "../../../support/scripted/scripted-pi.ts";

it.each([false, true])("serves a program that embeds Pi (bindExtensions called: %s)", async (binds) => {
  const place = workplace(
    { "a.txt": "one\nrest\n" },
    { "plugins.config.ts": configOf("{ bounds: { pageLines: 1 } }") },
  );
  const [cwd, agentDir] = [place.cwd, place.agent.cwd];
  vi.stubEnv("PI_CODING_AGENT_DIR", agentDir);
  vi.stubEnv("PI_OFFLINE", "1");
  const additionalExtensionPaths = [SCRIPTED_MODEL, PACKAGE_ROOT];
  const resourceLoader = new DefaultResourceLoader({ cwd, agentDir, additionalExtensionPaths });
  await resourceLoader.reload();
  const { session } = await createAgentSession({ cwd, resourceLoader, sessionManager: SessionManager.inMemory(cwd) });
  onTestFinished(() => session.dispose());
  await session.setModel(session.modelRuntime.getModel("scripted", "main"));
  if (binds) await session.bindExtensions({});
  const call = async (tool, args) => {
    await session.prompt(JSON.stringify([{ tool, args }]));
    return session.messages.findLast(({ role }) => role === "toolResult").content[0].text;
  };

  const page = await call("read", { path: "a.txt" });
  expect(page).toContain("1:one");
  expect(page).not.toContain("2:rest");
  // The first request already has our prompt.
  expect(JSON.stringify(session.messages[0])).toContain("edit: Edit files");
  await call("edit", { path: "a.txt", edits: [{ at: "1", newText: "two" }] });
  await call("quick_edit", firstLineEdits("a.txt", "", "two", "three").quick_edit);
  expect(place.get("a.txt")).toBe("three\nrest\n");
  await session.reload();
  await session.prompt("/undo-edit");
  expect(place.get("a.txt")).toBe("two\nrest\n");
});
