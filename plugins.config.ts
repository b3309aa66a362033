import { defineConfig } from "./core/api.ts";
import { line } from "./editors/line/index.ts";
import { patch } from "./editors/patch/index.ts";
import { tagged } from "./editors/tagged/index.ts";
import { target } from "./editors/target/index.ts";
import { archive } from "./projectors/archive/index.ts";
import { outline } from "./projectors/code/outline/index.ts";
import { syntax } from "./projectors/code/syntax/index.ts";
import { directory } from "./projectors/directory/index.ts";
import { githubPr } from "./projectors/github-pr/index.ts";
import { html } from "./projectors/html/index.ts";
import { notebook } from "./projectors/notebook/index.ts";
import { office } from "./projectors/office/index.ts";
import { pdf } from "./projectors/pdf/index.ts";
import { shape } from "./projectors/shape/index.ts";
import { sqlite } from "./projectors/sqlite/index.ts";
import { url } from "./projectors/url/index.ts";

export {
  archive,
  directory,
  githubPr,
  html,
  line,
  notebook,
  office,
  outline,
  patch,
  pdf,
  shape,
  sqlite,
  syntax,
  tagged,
  target,
  url,
};

export default defineConfig({
  plugins: [
    tagged(),
    line(),
    target(),
    syntax(),
    outline(),
    shape(),
    directory(),
    // Before `url`, which takes any address.
    githubPr(),
    url(),
    html(),
    pdf(),
    notebook(),
    // Before `archive`, which takes any zip.
    office(),
    archive(),
    sqlite(),
  ],
});
