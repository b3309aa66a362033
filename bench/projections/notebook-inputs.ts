import { writeFileSync } from "node:fs";
import type { Case } from "./case.ts";

/** A cell of about 20 KB that logs its progress and draws a plot. */
const CELL = JSON.stringify({
  cell_type: "code",
  execution_count: 1,
  metadata: {},
  source: ["history = fit(model, rows)\n", "plot(history)"],
  outputs: [
    { output_type: "stream", name: "stdout", text: Array.from({ length: 200 }, (_, n) => `step ${n}: loss 0.25\n`) },
    { output_type: "display_data", metadata: {}, data: { "text/plain": "<Figure>", "image/png": "AAAA".repeat(4000) } },
  ],
});

export default [1, 10, 100].map(
  (megabytes): Case => ({
    name: `Notebook, ${megabytes} MB`,
    path: `${megabytes}mb.ipynb`,
    write(file) {
      const cells = Array(Math.ceil((megabytes * 1e6) / CELL.length)).fill(CELL);
      writeFileSync(file, `{"cells":[${cells.join(",\n")}],"metadata":{},"nbformat":4,"nbformat_minor":4}`);
    },
  }),
);
