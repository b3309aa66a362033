import { expect, it } from "vitest";
import { isRequested } from "../../../../core/pi/tools/requested-tools.ts";

it.each([
  [["read", "edit", "quick_edit"], true],
  [["read", "edit"], false],
  [["bash", "powershell", "edit", "quick_edit"], false],
])("tells from the tools %j whether a program that embeds Pi named quick_edit", (names, asked) => {
  const pi = { getSettings: () => ({}), getAllTools: () => names.map((name) => ({ name })) };
  expect(isRequested(pi, "quick_edit")).toBe(asked);
});
