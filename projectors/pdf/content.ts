import { Backdrop, type Paint } from "./backdrop.ts";
import { blends, isWhite, type Model, modelOf } from "./colours.ts";
import { Font } from "./fonts.ts";
import { type Glyph, IDENTITY, type Matrix, multiply } from "./glyphs.ts";
import { type Meaning, Meanings, replaceGlyphs } from "./marked-content.ts";
import { type Operand, Operators } from "./operators.ts";
import type { Gap } from "./pages.ts";
import { Path } from "./paths.ts";
import type { Box, Page, ParsedFont, Pdf, Stream } from "./pdfjs.ts";
import { asDict, asStream, type Dict, type Evaluator, evaluatorOf, glyphNamesOf, lookUp, nameOf } from "./pdfjs.ts";
import { EVERYWHERE, INITIAL_STATE, Pen, type State } from "./pen.ts";
import { decodeStream } from "./streams.ts";

/** What a content stream puts on the page. */
export interface Content {
  /** In the order drawn. */
  readonly glyphs: Glyph[];
  /** What it has that is not in `glyphs`, or is in doubt there. */
  readonly gaps: Set<Gap>;
  /** The descriptions of its pictures. */
  readonly alts: Set<string>;
}

/** Whether a viewer shows a layer, as PDF.js describes it. */
export type ShowsLayer = (layer: object) => boolean;

/** Stands for `task`, which PDF.js asks whether to go on. */
const TASK = { ensureNotTerminated() {} };
const fonts = new WeakMap<ParsedFont, Font>();

/** Runs the content streams of one page, as a viewer does, but keeps the text in place of drawing it. */
export class Interpreter {
  readonly #pdf: Pdf;
  readonly #page: Page;
  readonly #evaluator: Evaluator;
  readonly #showsLayer: ShowsLayer;
  readonly #decoded = new Map<unknown, string>();
  /** The forms being run. One that draws itself is not run again. */
  readonly #running = new Set<unknown>();
  #content!: Content;
  #view = EVERYWHERE;
  /** An annotation has none, as it may lie on anything. */
  #backdrop?: Backdrop;

  constructor(pdf: Pdf, page: Page, showsLayer: ShowsLayer) {
    this.#pdf = pdf;
    this.#page = page;
    this.#evaluator = evaluatorOf(page);
    this.#showsLayer = showsLayer;
  }

  async runPage(): Promise<Content> {
    const { content, resources, pageDict, view } = this.#page;
    const backdrop = new Backdrop();
    this.#start(view, backdrop);
    const text = [content ?? []].flat().map((stream) => this.#decode(asStream(stream)));
    await this.#run(text.join("\n"), pageDict, resources, { ...INITIAL_STATE });
    const { glyphs, gaps } = this.#content;
    backdrop.reveal(glyphs);
    if (!gaps.has("drawings") && backdrop.hasBars(glyphs)) gaps.add("drawings");
    return this.#content;
  }

  /** What an annotation looks like. */
  async runAppearance(appearance: Stream): Promise<Content> {
    this.#start(EVERYWHERE);
    const resources = asDict(lookUp(this.#pdf.parser.catalog.acroForm, "DR")) ?? this.#page.resources;
    await this.#runForm(appearance, resources, INITIAL_STATE);
    return this.#content;
  }

  #start(view: Box, backdrop?: Backdrop): void {
    this.#backdrop = backdrop;
    this.#view = view;
    this.#content = { glyphs: [], gaps: new Set(), alts: new Set() };
  }

  async #run(text: string, owner: Dict, resources: Dict, state: State): Promise<void> {
    const { glyphs, gaps, alts } = this.#content;
    const operators = new Operators(text);
    const meanings = new Meanings(this.#pdf, owner);
    const pen = new Pen(this.#view);
    const saved: State[] = [];
    const marks: (Meaning & { readonly start: number; readonly hidden: boolean })[] = [];
    const resource = (kind: string, name?: Operand): unknown => lookUp(resources, kind, nameOf(name) ?? "");
    let path = new Path();

    const isHidden = (): boolean => Boolean(marks.at(-1)?.hidden && gaps.add("layers"));
    const show = (items: Operand[]): void => {
      const start = glyphs.length;
      if (isHidden()) pen.show(items, state, [], new Set());
      else pen.show(items, state, glyphs, gaps);
      if (state.fillsWhite) this.#backdrop?.addWhiteText(glyphs.slice(start), state);
    };
    const paint = (shape: Path, how: Paint): void => {
      if (isHidden()) return;
      this.#backdrop?.add(shape, how, state);
      const picture = how === "image" ? "images" : shape.bends > 0 && "drawings";
      const { alt, actualText } = marks.at(-1) ?? {};
      const rule = shape.asRule();
      if (rule) glyphs.push(rule);
      else if (actualText && glyphs.length === marks.at(-1)!.start) glyphs.push(shape.asGlyph(actualText, "text"));
      else if (picture && !actualText) gaps.add(picture);
      if (alt?.trim() && !rule) alts.add(alt);
    };
    const paintImage = (): void => paint(new Path().addRectangle(0, 0, 1, 1, state.matrix), "image");
    const setFill = (model: Model, colour?: Operand[]): void => {
      state.fillModel = model;
      state.fillsWhite = colour !== undefined && isWhite(colour, model);
    };

    for (let operator = operators.next(); operator; operator = operators.next()) {
      const { operands } = operators;
      const numbers = operands as unknown as Matrix;
      // biome-ignore format: One line an operator.
      switch (operator) {
        case "q": saved.push({ ...state }); break;
        case "Q": state = saved.pop() ?? state; break;
        case "cm": state.matrix = multiply(matrixOf(operands), state.matrix); break;
        case "BT": pen.startLine(IDENTITY); break;
        case "Tm": pen.startLine(matrixOf(operands)); break;
        case "Td": pen.moveLine(+numbers[0] || 0, +numbers[1] || 0); break;
        case "TD": state.leading = -numbers[1] || 0; pen.moveLine(+numbers[0] || 0, -state.leading); break;
        case "T*": pen.moveLine(0, -state.leading); break;
        case "TL": state.leading = +numbers[0] || 0; break;
        case "Tc": state.charSpacing = +numbers[0] || 0; break;
        case "Tw": state.wordSpacing = +numbers[0] || 0; break;
        case "Tz": state.stretch = numbers[0] / 100 || 1; break;
        case "Ts": state.rise = +numbers[0] || 0; break;
        case "Tr": state.textMode = +numbers[0] || 0; break;
        case "Tf": await this.#setFont(state, resources, nameOf(operands[0]), undefined, numbers[1]); break;
        case "Tj": case "TJ": show(operands.flat()); break;
        case "'": case '"':
          if (operator === '"') [state.wordSpacing, state.charSpacing] = [+numbers[0] || 0, +numbers[1] || 0];
          pen.moveLine(0, -state.leading);
          show(operands.slice(-1));
          break;
        case "gs": {
          const settings = resource("ExtGState", operands[0]);
          const font = lookUp(settings, "Font");
          state.blends ||= blends(settings);
          if (Array.isArray(font)) await this.#setFont(state, resources, "", font[0], font[1]);
          break;
        }
        case "m": path.moveTo(numbers[0], numbers[1], state.matrix); break;
        case "l": path.lineTo(numbers[0], numbers[1], state.matrix); break;
        case "c": path.lineTo(numbers[4], numbers[5], state.matrix); break;
        case "v": case "y": path.lineTo(numbers[2], numbers[3], state.matrix); break;
        case "re": path.addRectangle(numbers[0], numbers[1], numbers[2], numbers[3], state.matrix); break;
        case "n": path = new Path(); break;
        case "S": case "s": paint(path, "stroke"); path = new Path(); break;
        case "f": case "F": case "f*": case "B": case "B*": case "b": case "b*":
          paint(path, "fill");
          path = new Path();
          break;
        case "W": case "W*": state.clip = path.boxIn(state.clip); break;
        case "sh": if (!isHidden()) this.#backdrop?.addShading(state); break;
        case "w": state.lineWidth = +numbers[0] || 0; break;
        case "cs": setFill(modelOf(this.#pdf, resources, nameOf(operands[0]))); break;
        case "g": case "rg": setFill("light", operands); break;
        case "k": setFill("ink", operands); break;
        case "sc": case "scn": setFill(state.fillModel, operands); break;
        case "ID": paintImage(); break;
        case "Do": {
          const object = asStream(resource("XObject", operands[0]));
          if (!object) gaps.add("damaged");
          else if (isHidden() || (await this.#hides(object.dict.get("OC")))) gaps.add("layers");
          else if (nameOf(object.dict.get("Subtype")) === "Image") paintImage();
          else await this.#runForm(object, resources, state, marks.at(-1)?.alt);
          break;
        }
        case "BMC": case "BDC": {
          const properties = Array.isArray(operands[1]) ? operands[1] : resource("Properties", operands[1]);
          const outer = marks.at(-1);
          const hidden = outer?.hidden || (nameOf(operands[0]) === "OC" && (await this.#hides(properties)));
          const { actualText, alt = outer?.alt } = meanings.of(properties);
          marks.push({ actualText, alt, hidden, start: glyphs.length });
          pen.keepsBlanks ||= actualText !== undefined;
          break;
        }
        case "EMC": {
          const { actualText, start } = marks.pop() ?? {};
          pen.keepsBlanks &&= marks.some((mark) => mark.actualText !== undefined);
          if (actualText !== undefined) glyphs.push(...replaceGlyphs(glyphs.splice(start!), actualText));
        }
      }
    }
  }

  async #runForm(form: Stream, outer: Dict, state: State, alt?: string): Promise<void> {
    const { dict } = form;
    const key = dict.objId ?? form;
    if (this.#running.has(key)) return;
    this.#running.add(key);
    if (alt?.trim()) this.#content.alts.add(alt);
    const matrix = multiply(matrixOf(dict.getArray("Matrix")), state.matrix);
    await this.#run(this.#decode(form), dict, asDict(dict.get("Resources")) ?? outer, { ...state, matrix });
    this.#running.delete(key);
  }

  async #setFont(state: State, resources: Dict, name = "", reference: unknown, size: number): Promise<void> {
    const loaded = await this.#evaluator.loadFont(name, reference, resources, TASK);
    if (!fonts.has(loaded.font)) fonts.set(loaded.font, new Font(loaded, glyphNamesOf(this.#evaluator, loaded)));
    state.font = fonts.get(loaded.font);
    state.fontSize = +size || 0;
  }

  async #hides(group: unknown): Promise<boolean> {
    const layer = asDict(group) && (await this.#evaluator.parseMarkedContentProps(group as Dict));
    return layer ? !this.#showsLayer(layer) : false;
  }

  #decode(stream: Stream | undefined): string {
    const key = stream?.dict.objId ?? stream;
    if (this.#decoded.has(key)) return this.#decoded.get(key)!;
    const { text, damaged } = decodeStream(stream);
    if (damaged) this.#content.gaps.add("damaged");
    this.#decoded.set(key, text);
    return text;
  }
}

function matrixOf(numbers: unknown): Matrix {
  const fits = Array.isArray(numbers) && numbers.length >= 6 && numbers.every(Number.isFinite);
  return fits ? (numbers.slice(-6) as unknown as Matrix) : IDENTITY;
}
