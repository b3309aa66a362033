import { type Element, isSet } from "../file/xml.ts";
import { drawnIn } from "../text/symbols.ts";

/** Fields that only mark a place for an index, or hold another program's data. */
const UNSEEN = /^(XE|TC|TA|RD|SET|ASK|ADDIN|PRIVATE|ADVANCE|SEQ .*\\h|NEXT|$)/i;
/** In a header these differ from page to page, and the stored result is that of any one. */
const PER_PAGE = /^(PAGE|NUMPAGES|SECTIONPAGES|STYLEREF)\b/i;

interface Field {
  code: string;
  hasResult: boolean;
  readonly form?: Element;
}

/** The fields that are open at a point in the text. Each is a code, and then the result that Word stored for it. */
export class Fields {
  private readonly open: Field[] = [];
  private readonly isMargin: boolean;

  constructor(isMargin: boolean) {
    this.isMargin = isMargin;
  }

  begin(form?: Element): void {
    this.open.push({ code: "", form, hasResult: false });
  }

  addCode(text: string): void {
    const field = this.open.at(-1);
    if (field) field.code = (field.code + text).trimStart();
  }

  separate(): void {
    const field = this.open.at(-1);
    if (field) field.hasResult = true;
  }

  /** What Word draws for a field whose result is not in the text. */
  end(): string {
    const { code = "", form, hasResult } = this.open.pop() ?? {};
    if (this.open.some((outer) => !outer.hasResult)) return "";
    const [box, list] = [form?.child("checkBox"), form?.child("ddList")];
    if (box) return isSet(box.child("checked") ?? box.child("default")) ? "[x]" : "[ ]";
    if (list) {
      const chosen = list.all("listEntry")[Number(list.value("result") ?? list.value("default") ?? 0)];
      return `[${chosen?.attribute("val") ?? "___"}]`;
    }
    if (this.isPerPage(code)) return `[${code.replace(/\\\*.*/, "").trim()}]`;
    if (hasResult || UNSEEN.test(code)) return "";
    const symbol = /^SYMBOL +(\w+)(?:.*\\f +"([^"]*)")?/i.exec(code);
    if (symbol) return drawnIn(symbol[2], String.fromCharCode(Number(symbol[1])));
    return /^(?:MACRO|GOTO)BUTTON +\S+ +(.*)/i.exec(code)?.[1] ?? `[field: ${code.trim()}]`;
  }

  /** Whether the text here is a stored result that `end` replaces. */
  get isStale(): boolean {
    return this.open.some(({ code }) => this.isPerPage(code));
  }

  get link(): string | undefined {
    for (const { code } of this.open) {
      const [, address, anchor] =
        /^HYPERLINK +"?([^"\\ ][^"]*?)"?(?: +\\l +"([^"]*)")?(?: +\\.*| *)$/i.exec(code) ?? [];
      if (address) return anchor ? `${address}#${anchor}` : address;
    }
    return undefined;
  }

  private isPerPage(code: string): boolean {
    return this.isMargin && PER_PAGE.test(code);
  }
}
