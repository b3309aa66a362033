// The tables. They hold figures and the names of conversation files, and nothing that was said or read.
import { sum } from "../offline/statistics.ts";
import { type Cell, table } from "../offline/table.ts";
import type { Bill } from "./bill.ts";
import type { Comparison } from "./compare.ts";

type Named<Figures> = readonly (readonly [name: string, figures: Figures])[];

/** Adds up objects of one shape, whose leaves are numbers. */
function totalOf<Figures>(all: readonly Figures[]): Figures {
  if (typeof all[0] === "number") return sum(all as readonly number[]) as Figures;
  const keys = Object.keys(all[0]!) as (keyof Figures)[];
  return Object.fromEntries(keys.map((key) => [key, totalOf(all.map((figures) => figures[key]))])) as Figures;
}

function tableOf<Figures>(
  title: string,
  named: Named<Figures>,
  columns: Record<string, (figures: Figures) => Cell>,
): string {
  const total: Named<Figures> = named.length > 1 ? [["All", totalOf(named.map(([, figures]) => figures))]] : [];
  const rows = [...named, ...total].map(([name, figures]) => [
    name,
    ...Object.values(columns).map((cell) => cell(figures)),
  ]);
  return table([[title, ...Object.keys(columns)], ...rows]);
}

const ratio = (ours: number, pi: number): string => (pi > 0 ? `${(ours / pi).toFixed(3)}x` : "-");
const share = ({ cost, toolCost }: Bill): string => (cost > 0 ? `${Math.round((100 * toolCost) / cost)}%` : "-");
const figure = (count: number): string => count.toLocaleString("en");

export function comparisonReport(named: Named<Comparison>): string {
  const sides =
    (cell: (bill: Bill) => string) =>
    ({ pi, same, places }: Comparison) =>
      [pi, same, places].map(cell).join(" / ");
  const ours =
    (key: keyof Comparison["same"]) =>
    ({ same, places }: Comparison) =>
      `${figure(same[key])} / ${figure(places[key])}`;
  return [
    tableOf("Whole bill", named, {
      Requests: ({ pi }) => pi.requests,
      Pi: ({ pi }) => pi.cost,
      "Same calls": ({ pi, same }) => ratio(same.cost, pi.cost),
      "As places": ({ pi, places }) => ratio(places.cost, pi.cost),
      "Reads alone": ({ pi, same }) => ratio(same.reads, pi.reads),
      "Not replayed": ({ calls, notReplayed }) => `${notReplayed} of ${calls}`,
    }),
    tableOf("Pi / same / places", named, {
      "Tokens of reads": sides(({ reads }) => figure(reads)),
      "Of edit and write calls": sides(({ editCalls }) => figure(editCalls)),
      "Of their results": sides(({ editResults }) => figure(editResults)),
      "Share of the bill": sides(share),
    }),
    tableOf("Same / places", named, {
      "Sent as places": ({ places }) => places.reworded,
      Refused: ours("refused"),
      "Follow-up reads": ours("followUps"),
      "Lines withheld": ours("withheld"),
      "Wrong bytes": ours("wrong"),
    }),
  ].join("\n\n");
}

export const recordedReport = (named: Named<Bill>): string =>
  tableOf("As recorded", named, {
    Requests: ({ requests }) => requests,
    Bill: ({ cost }) => cost,
    "Tokens of reads": ({ reads }) => reads,
    "Of edit and write calls": ({ editCalls }) => editCalls,
    "Of their results": ({ editResults }) => editResults,
    "Share of the bill": share,
  });
