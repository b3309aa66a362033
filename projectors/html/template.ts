// A file that a program turns into a page is there to be edited, and its text alone says little.

/** Where a finished page may quote a template's syntax: code, comments, formulas, and attributes that hold prose or data. */
const QUOTED =
  /<(pre|code|tt|kbd|samp|script|style|textarea|math)\b[\s\S]*?(?:<\/\1>|$)|<!--(?!#)[\s\S]*?(?:-->|$)|<span class="pre">[^<]*|<div class="line">.*|\s(?:alt|data-[\w-]+)="[^"]*"|\\[([][^<]{0,2000}?\\[)\]]|\$\$[^<$]*\$\$/gi;
const SYNTAX = [
  // Jinja, Django, Liquid, Twig, Nunjucks.
  /\{%[-+~]?\s*\w[^%]{0,500}%\}|\{# [^#]{0,500}#\}/,
  // Those too, and Go, Handlebars, Mustache, Angular, Vue. TeX doubles its braces after a command or a script's sign.
  /\{\{(?<!(?:[\^_]|[^}]\}|\\[a-z]{1,20})\{\{)[^{}\\]{1,500}\}\}/,
  // ERB, EJS, JSP, PHP, FreeMarker, server-side includes.
  /<%[\s=@#_-]|<%\w[^%]{0,500}%>|<\?(?:php\b|=)|<#(?:if|list|include)\b|<!--#(?:include|echo|if)\b/,
  // Directives of Angular, Vue, Thymeleaf and Aurelia.
  /\s(?:\*ng\w+|\[\(?[\w.-]+\)?\]|\([\w.]+\)|v-(?:if|for|show|model|text|html|(?:bind|on|slot):[\w.-]+)|th:[\w-]+|ng-(?:repeat|model|if)|repeat\.for)=["']/,
  // Blocks of Angular, Razor, Blade and Svelte, and Jekyll's front matter.
  /^[ \t]*@(?:if|for|foreach|switch|extends|section) ?\(|\{#(?:if|each) /m,
  /^---\r?\n\w+:/,
];
const DOCUMENT = /<(?:!doctype|html|head|body|frameset)[\s>]|<meta\s[^<>]*charset|(?<!<svg[\s\S]{0,300})<title[\s>]/i;

export function isTemplateOrFragment(html: string): boolean {
  if (!DOCUMENT.test(html)) return true;
  // Most pages have none of it anywhere, which is quicker to see.
  const suspects = SYNTAX.filter((syntax) => syntax.test(html));
  const markup = suspects.length > 0 ? html.replace(QUOTED, " ") : "";
  return suspects.some((syntax) => syntax.test(markup));
}
