import defuddle from "defuddle";
import { parseHTML } from "linkedom/worker";
import { serialize } from "parse5";
import { protect, unprotect } from "./protect.ts";
import { attribute, charactersIn, type Element, type Node, parseTree, type Tree } from "./tree.ts";

// The package's types describe an ES module, but what it exports is the class itself.
const Defuddle = defuddle as unknown as typeof defuddle.default;

/** Characters of prose that are worth some clutter: about a sentence. */
const NOTABLE_LOSS = 80;
/** With no more of the page's prose than this, Defuddle has probably taken one section for the whole. */
const LEAST_SHARE = 0.5;

const OPTIONS = {
  // Otherwise Defuddle may fetch from the sites that it knows.
  useAsync: false,
  // These steps drop headings, signatures, version notes and closed tabs from reference pages.
  removeLowScoring: false,
  removePartialSelectors: false,
  removeContentPatterns: false,
  removeHiddenElements: false,
  // This one takes half of the time, and only prepares for Defuddle's own Markdown.
  standardize: false,
};

/** A piece of a page, with its characters of prose and of navigation. */
interface Weighed {
  readonly root: Node;
  readonly prose: number;
  readonly clutter: number;
}

/** The part of a page that Defuddle takes for its content, or nothing if that cannot be trusted. */
export function mainContent(page: Tree, url: string | undefined, maxDepth: number): Node | undefined {
  // linkedom does not supply a missing body as parse5 does, and Defuddle finds nothing without one.
  const { document } = parseHTML(serialize(page.document));
  // Defuddle works on a copy, so one document serves both tries.
  const extract = (removeExactSelectors: boolean): Weighed => {
    const { content } = new Defuddle(document, { ...OPTIONS, removeExactSelectors, url }).parse();
    return weigh(unprotect(parseTree(content, maxDepth).document));
  };

  try {
    protect(document);
    const whole = weigh(page.document);
    let best = extract(true);
    if (whole.prose - best.prose >= NOTABLE_LOSS) {
      // Manuals keep notes in what other pages use for clutter: asides and sidebars.
      const uncut = extract(false);
      if (uncut.prose - best.prose >= Math.max(NOTABLE_LOSS, uncut.clutter - best.clutter)) best = uncut;
    }
    return best.prose > whole.prose * LEAST_SHARE ? best.root : undefined;
  } catch {
    return undefined;
  }
}

function weigh(root: Node): Weighed {
  const prose = charactersIn(root, isNavigation);
  return { root, prose, clutter: charactersIn(root) - prose };
}

function isNavigation(element: Element): boolean {
  return /^(a|nav|footer|select|button)$/.test(element.tagName) || attribute(element, "role") === "navigation";
}
