import { defineConfig } from "./core/api.ts";
import { line } from "./editors/line/index.ts";
import { tagged } from "./editors/tagged/index.ts";
import { target } from "./editors/target/index.ts";

export { line, tagged, target };

export default defineConfig({
  plugins: [tagged(), line(), target()],
});
