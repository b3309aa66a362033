import { matchesGlob } from "../matching/glob.ts";
import { type Setup, withEditors } from "./setup.ts";

export interface Route {
  /** The plugins that the model gets. With none, it gets Pi's own tools. */
  readonly setup?: Setup;
  /** The setting that decided, if one did, in words for the user. */
  readonly rule?: string;
}

export function routeModel(
  model: { readonly provider: string; readonly id: string } | undefined,
  setup: Setup,
  avoidModels: readonly string[],
): Route {
  const ids = model ? [model.id, `${model.provider}/${model.id}`] : [];
  const applies = (pattern: string): boolean => ids.some((name) => matchesGlob(pattern, name));
  const avoided = avoidModels.find(applies);
  if (avoided) return { rule: `"${avoided}" in the setting betterReadEdit.avoidModels` };
  const rule = setup.models.find(({ match }) => [match].flat().some(applies));
  if (!rule) return { setup };
  const { editors: names, numberEvery = setup.numberEvery } = rule;
  const editors = names
    ? setup.editors.flatMap((editor) => (names.includes(editor.name) ? { ...editor, declared: true } : []))
    : setup.editors;
  return {
    setup: { ...withEditors(setup, editors), numberEvery },
    rule: `the models rule for ${JSON.stringify(rule.match)}`,
  };
}
