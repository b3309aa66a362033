// Signs that a browser would go on to show something else than the markup holds.
import { isMain } from "./clutter.ts";
import { attribute, charactersIn, type Element, findAll, type Node } from "./tree.ts";

/** Room for a heading and "Loading…", or for a plea to turn scripts on. */
const SHELL_CHARACTERS = 200;
/** Where frameworks put the page that they build. */
const MOUNT_ID = /^(app|root|__next|__nuxt|___gatsby|svelte|swagger-ui)$/;

/** Where a `<meta http-equiv="refresh">` leads. */
export function refreshTarget(document: Node): string | undefined {
  const isRefresh = (each: Element): boolean =>
    each.tagName === "meta" && /^refresh$/i.test(attribute(each, "http-equiv") ?? "");
  const [meta] = findAll(document, isRefresh);
  return meta && /^\s*[\d.]+[\s;,]+(?:url\s*=\s*)?(["']?)(.+?)\1\s*$/i.exec(attribute(meta, "content") ?? "")?.[2];
}

/** Whether the page has a script, and next to no text in the place for its content. */
export function isScriptShell(document: Node): boolean {
  if (findAll(document, isProgram).length === 0) return false;
  return findAll(document, holdsContent).some((holder) => charactersIn(holder) < SHELL_CHARACTERS);
}

function isProgram(element: Element): boolean {
  return element.tagName === "script" && /^$|^module$|(java|ecma)script|babel/i.test(attribute(element, "type") ?? "");
}

function holdsContent(element: Element): boolean {
  const { tagName } = element;
  if (/^(body|app-root)$/.test(tagName) || isMain(element)) return true;
  return tagName === "div" && MOUNT_ID.test(attribute(element, "id") ?? "");
}
