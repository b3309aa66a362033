import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { CORE_BOUNDS } from "../core/config/setup.ts";
import { formatBound } from "../core/pi/session/status.ts";
import defaults from "../plugins.config.ts";
import { PAGES } from "./support/docs.ts";

it("lists every default bound, and no other", () => {
  const rows = readFileSync("docs/safety.md", "utf8")
    .split("## Bounds")[1]
    .matchAll(/^\| (.+?) +\| (`.+)/gm);
  const listed = [...rows].flatMap(([, owners, bounds]) =>
    [...bounds.matchAll(/`(\w+)` ([^,(|]+)/g)].flatMap(([, name, value]) =>
      owners.split(", ").map((of) => `${of} ${name} ${value.trim()}`),
    ),
  );
  const declared = [{ name: "core", bounds: CORE_BOUNDS }, ...defaults.plugins].flatMap((plugin) =>
    Object.entries(plugin.bounds).map(([name, value]) => `${plugin.name} ${name} ${formatBound(name, value)}`),
  );
  expect(listed.sort()).toEqual(declared.sort());
});

it.each(PAGES)("links only to files and headings that exist, in %s", (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
