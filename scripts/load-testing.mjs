// Loads testing.ts outside Pi, where nothing strips types under node_modules or supplies Pi's TypeBox.
import { createJiti } from "jiti";
import * as typebox from "typebox-for-testing";
import * as value from "typebox-for-testing/value";

const virtualModules = { "@sinclair/typebox": typebox, "@sinclair/typebox/value": value };

export const { testProjector, testEditor, testGuard } = await createJiti(import.meta.url, { virtualModules }).import(
  "../testing.ts",
);
