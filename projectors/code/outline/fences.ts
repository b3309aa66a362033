const FOLD = String.raw`endregion\b|(?<=#)region\b|region:? [A-Z]|<\/?editor-fold|MARK: |[^{}]*(\{\{\{|\}\}\})\d?\s*$|[@\\][{}]`;
const SWITCH = String.raw`(fmt|yapf|isort|@formatter|clang-format|spotless|cspell|CHECKSTYLE):? ?(on|off|ON|OFF|enable|disable)(?![\w-])`;
const LINTER = String.raw`\w+lint[- ](enable|disable)(?!-)|(rubocop|pylint|phpcs): ?enable|NOLINT(BEGIN|END)|\w+[- ]ignore[- ](start|end|stop)\b`;
const FENCE = new RegExp(String.raw`^\s*(\/[/*]+|#+|--)\s*#?(${FOLD}|${SWITCH}|${LINTER})`);

/** Whether a comment starts or ends a stretch of the file, for an editor or a tool. It belongs to no declaration. */
export const isFence = (line: string): boolean => FENCE.test(line);
