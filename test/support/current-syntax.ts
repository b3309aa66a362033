// Valid code in each language's recent syntax, and old corners that grammars miss. Written from the release notes' topics.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: other languages' code

const inside = (head: string, tail: string, lines: string[]): string[] =>
  lines.map((line) => `${head}\n  ${line}\n${tail}`);

// biome-ignore format: one snippet after another
const JAVASCRIPT = [
  "a ??= b?.[0]?.(1) ?? 1_000n;", "const r = /[\\p{L}--[a-z]]/v;", "const r = /(?i:a)b/d;", "export * as ns from 'a';",
  "import a from 'a' with { type: 'json' };", "export * from 'a' with { type: 'json' };", "import { 'a-b' as c } from 'a';", "export { c as 'a-b' };",
  "import defer * as a from 'a';", "import source a from 'a';", "const m = await import('a', { with: { type: 'json' } });", "const m = import.source('a');",
  "using a = open();", "await using a = open();", "for (using a of all) f(a);", "for (await using a of all) f(a);", "for await (const a of b) f(a);",
  "class A { static { f(); } #b = 1; static async *#c() {} has(o) { return #b in o; } }", "class A { accessor b = 1; }", "class A { static accessor #b; }",
  "@sealed export class A { @log b() {} }", "export @sealed class A {}", "class A { @(pick[0]) b() {} }", "try { f(); } catch { g(); }",
  "export { a as null, b as void, c as default };", "import { if as a, default as b } from 'a';", "a = 1\nin_use = 2", "class A {\n  a = 1\n  in = 2\n}", "for (a in b) c = d in e;",
  "const using = 1, async = 2, of = 3;", "f(using, { using, await: 1 });", "class A { get; set; static; }", "label: for (;;) continue label;",
];

// biome-ignore format: one snippet after another
const TYPESCRIPT = [
  "type K<T> = keyof readonly T[];", "type K = readonly (readonly string[])[];", "interface A {\n  abstract: boolean;\n}", "interface A {\n  abstract?: boolean;\n  using: string;\n}",
  "class A {\n  abstract = 1;\n  using(): void {}\n}", "type A = { accessor: string; override?: 1; declare: 2; readonly: 3 };", "class A {\n  accessor: string;\n}",
  "interface A {\n  (a: 1): void\n  <T>(a: T): T\n}", "interface A {\n  b: string\n  <T>(a: T): T\n  new <T>(a: T): A\n}", "type A = {\n  <T>(a: T): Box<T>\n  <T, U>(a: T, b: U): Box<U>\n};",
  "const a = { b: 1 } as const satisfies B;", "function f<const T extends readonly unknown[]>(a: T) {}", "interface A<in T, out U, in out V> {}",
  "type A<T> = T extends [infer H extends string, ...infer R] ? H : never;", "type A<T> = { -readonly [K in keyof T as `get${K & string}`]-?: T[K] };",
  "type A = [first: string, second?: number, ...rest: boolean[]];", "type A = [symbol: string, type?: 1, object?: 2];", "type A = abstract new () => object;", "const f = make<string>;", "const b = a instanceof Box<number>;",
  "export type * as a from 'a';", "import { type A, type B as C } from 'a';", "import type A = require('a');", "import type { A } from 'a' with { 'resolution-mode': 'require' };",
  "type A = typeof import('a', { with: { 'resolution-mode': 'import' } });", "function f(a: unknown): asserts a is string {}", "class A { is(): asserts this is B {} }", "function f(asserts: 1, is: 2): is is 2 {}",
  "class A extends B { override accessor c = 1; declare readonly d: 1; static override async e() {} }", "abstract class A { abstract accessor b: 1; protected abstract override readonly c: 1; }",
  "interface A { get b(): 1; set b(c: 2); }", "class A { static [key: string]: 1; }", "declare const a: unique symbol;", "declare module 'a';", "export as namespace A;",
  "export default abstract class A {}", "export default function (a: 1): void;", "using a: Disposable = open();", "let a: typeof this.b, c: typeof d.#e;", "type A = typeof f<string>;", "const a = b?.<C>(1);",
  "interface A {\n  b: 1\n  in?: 2\n  in_progress: 3\n}", "type A = [readonly: 1, new: 2];", "import { type as } from 'a';",
  "enum A { 'b-c' = 1, D = `e` }", "type A = B extends C ? (new () => D) : -1n;", "for (const a of b as C[]) f(a!);", "let a!: 1;", "const unique = 1, keyof = unique < 2;",
];

// biome-ignore format: a file's name, then code that is valid in it
export const CURRENT_SYNTAX: Record<string, string[]> = {
  "a.js": [...JAVASCRIPT, "x = <label class='a' for={b} />;", "x = <track default src='a' />;", "x = <Fade in><this.A /></Fade>;", "x = <a\n  class=\"b\"\n/>;"],
  "a.ts": [...JAVASCRIPT, ...TYPESCRIPT],
  "a.tsx": ["const f = <T,>(a: T) => <A<T> b={a} {...c} />;", "const a = <b c:d='1'>{/* e */}<></></b>;", "const a = <A.B c=<d /> />;", ...TYPESCRIPT.slice(0, 10)],
  "a.py": [
    "type Pair[T = str] = list[T]", "def f[T: int = int, *Ts = *tuple[int], **P = [int]](a: T): ...", "class A[T = int]:\n    pass", "class A[\n    T = int,\n    U = str,\n]:\n    pass", "type A[T: (int, str), *Ts, **P] = T",
    "try:\n    f()\nexcept* (A, B) as e:\n    pass", "try:\n    f()\nexcept A, B, C:\n    pass", 'a = t"{b!r:>{c}}"', "a = rt'{b}'", 'a = f"{"b" + f"{c}"}"', "a = f'{b = }'", 'a = f"{\n    b  # Why.\n}"',
    "match a:\n    case [1, *b] | {'c': d, **e} if b:\n        pass\n    case A(b=-1 + 2j) as c:\n        pass", "match *a, b:\n    case _:\n        pass", "match = case = type = 1", "type(a).b = 1", "print(a, file=b)",
    "with (a() as b, c() as d,):\n    pass", "def f(a, /, *b: *Ts): ...", "a = b[*c]", "a = b[c := 1]", "a = {b := 1, 2}", "@a[0].b\ndef f(): ...", "for a in *b, *c:\n    pass", "def f():\n    return *a, *b", "a = *[1], 2",
    "async def f():\n    return [await b async for b in c]", "a: tuple[int, *Ts] = b", "a = *'bc', 1", "a: A[B][C] = 1", "lazy import json", "lazy from a import b", "a = [*b for b in c]", "a = {**b for b in c}",
  ],
  "a.cs": [
    ...inside("class A {", "}", [
      "int[] F(bool c) => c ? [1] : [];", "int[] F() => [.. a, 1, .. b];", "int[] F(bool c) => c\n    ? [1, 2]\n    : [];", "public required int B { get; init; }", "int B { get => field; set => field = value; }", "void F(params ReadOnlySpan<int> a) {}",
      "void F<T>() where T : allows ref struct {}", "void F(ref readonly int a, scoped ref int b) {}", "public partial int B { get; set; }", "public partial A();", "partial event Action B;", "public void operator +=(int a) {}",
      "public static A operator checked +(A a, A b) => a;", "public static A operator >>>(A a, int b) => a;", "extension(string s) {\n    public bool Empty => s == \"\";\n  }", "extension<T>(List<T> s) where T : A {\n    public T F() => s[0];\n  }", "[B<int>] void F() {}",
    ]),
    ...inside("void F() {", "}", [
      'var a = $$"""{"b": {{c}}}""";', 'var a = "b\\e"u8;', "var a = b is [1, .., var c] and not null;", "var a = b is [_, .. var c];", "var a = b is { C.D: > 1 or < 0 };", "a?.B = 1;", "a?[0] += 1;", "var a = nameof(List<>);",
      "var f = (int a = 1, params int[] b) => a;", "P f = (a, out b) => true;", "var f = [A] static int (int a) => a;", "var a = b with { C = 1 };", "var a = new B { C = { [^1] = 0 } };", "foreach (var a in (int[])[1, 2]) {}", "a ??= [];", "F([], [[1]]);", "var async = 1; F(async);",
    ]),
    "ref partial struct A {}", "*(int*)a = *(int*)(b + 1);", "var with = 1;", 'var a = $@"{b}""";',
    "file record struct A(int B);", "class A(int b) : B(b);", "using P = (int X, int Y);", "global using unsafe P = int*;", "#:package A@1\nF();", "interface I { static abstract I operator -(I a); }",
  ],
  "A.java": [
    ...inside("void f() {", "}", [
      "switch (a) { case final String s -> f(); }", "switch (a) { case null, default -> f(); }", "switch (a) { case B(int c, var d) when c > 0 -> f(); }", "switch (a) { case B _, C _ -> f(); }", "switch (a) { case B(_, C(var _)) -> f(); }",
      "switch (a) { case int i when i > 0 -> f(); }", "switch (a) { case @C B b -> f(); }", "if (a instanceof final B b) f();", "if (a instanceof B<C>(final var d)) f();", "if (a instanceof int b) f();", "var a = switch (b) { case 1: yield 2; default: yield 3; };",
      'var a = """\n    b \\\n    c""";', "try (var _ = open()) {} catch (E _) {}", "F f = (_, _) -> 1;", "record R(int a) {} enum E {} interface I {}", "int record = 1, sealed = 2, when = 3;",
    ]),
    "import module java.base;", "sealed interface A permits B, C {}\nnon-sealed class B implements A {}", "class A extends B {\n  A(int c) {\n    check(c);\n    super(c);\n  }\n}", "class A {\n  A() {\n    int b = 1;\n    this(b);\n  }\n}",
    "String a = \"b\";\nvoid main() {}", "void f(String @A ... b) {}", "open module a.b { requires transitive c; }",
  ],
  "a.rs": [
    'unsafe extern "C" {\n    pub safe fn a();\n    unsafe fn b();\n}', 'unsafe extern "C" {\n    safe static A: u8;\n    pub unsafe static B: u8;\n}', "#[unsafe(no_mangle)]\nfn a() {}", "fn a<'a, T>() -> impl Sized + use<'a, T> {}", "fn a(f: impl AsyncFn(u8) -> u8) {}",
    "type A = B<-1>;", "type A = dyn 'static + B;", "fn a<T:>() {}", "struct A where u8: B;", "m! { ~a }", "fn a() { let B::<C> { d } = e; }",
    "trait A { type B<'a> where Self: 'a; async fn c(&self) -> impl D; }", "impl A for B { type C<'a> = &'a u8 where Self: 'a; }", "fn a<T: Iterator<Item: Copy>>() {}", "struct A<const N: usize = 1>;", "fn a<'r#gen>() {}", "struct A where;", "fn a(#[b] c: u8) {}", "macro_rules! a { ($b:expr_2021, $($c:tt)~*) => { $ }; }",
    ...inside("fn f() {", "}", [
      "let Some(a) = b else { return };", "if let Some(a) = b && a > 1 {}", "let a = async move |b| b;", "let a = &raw const b;", "let raw = 1; f(&raw);", 'let a = (c"b", cr#"c"#);', "let a = const { 1 };", "let a = 'b: { break 'b 1 };",
      "match a { ..0 | 1..5 | 5.. => {} }", "match a { Some(b) if let C(d) = b => {} }", "(a, _) = b; [c, ..] = d;", "A { b, .. } = c;", "let f = for<'a> |b: &'a u8| -> u8 { 1 };", "let A { #[cfg(b)] c, .. } = d;", "try!(a);",
    ]),
  ],
  "a.go": [
    "type A[T any] = map[string]T", "type A interface{ ~int | ~string }", "func F[S ~[]E, E any](s S) {}", "type A[T A[T]] interface{}", "func (a A) F[T any](b T) {}",
    ...inside("func f() {", "}", ["for range 10 {}", "for a := range b.All() {}", "a := new(1 + 2)", "a := min(0b1, 0o7, 1_0, 0x1p-2)", "a := F[int, string]", "a := [2]int(b)"]),
  ],
  "a.rb": [
    "def a(...) = b(...)", "def a(*, **, &) = b(*, **, &)", "a = { b:, c: }", "f(b:)", "case a\nin { b: Integer => c, **nil } if c then 1\nin [*, ^(1 + 2), *] then 2\nend", "a => { b: }", "a in [^@b, ..5]", "a.map { it + _1 }",
    "a = ->(b; c) { b }", "a = (1..).step(2)", "def a() = puts 'b'", "a\n  # Why.\n  &.b", "if a\n  && b\n  c\nend", "a = b\n  || c", "def a(**nil); end", "a = <<~'B'\n  c\nB",
  ],
  "a.php": [
    ...inside("class A {", "}", [
      "public string $b { get => 1; set(string $c) { $this->b = $c; } }", "public private(set) int $b;", "function __construct(public protected(set) readonly B $c = new B()) {}", "function __construct(final public int $b) {}", "final const string B = 'c';",
      "function b((C&D)|null $e): never {}", "function b(): true {}", "#[\\Override] function b(): static {}", "public static private(set) int $b;",
    ]),
    "enum A: string { case B = 'b'; const C = self::B; }", "readonly class A {}", "$a = new readonly class {};", "$a = new A()->b();", "$a = strlen(...);", "$a = A::{$b};", "$a = $b |> trim(...);", "$a = clone($b, ['c' => 1]);",
    "exit(status: 1);", "(void) f();", "#[A]\nconst B = 1;", "$a = match (true) { default => throw new E() };", "f(a: $b?->c, array: 0o7);", "const A = static function () {};",
  ].map((code) => `<?php\n${code}`),
  "a.cpp": [
    "template <class... T> struct A : T... { using T::f...; };",
    "export module a;", "import std;", "export import a.b;", "module;", "export int f();", "template <class T> concept A = requires(T a) { { a + 1 } -> B; };", "struct A { auto operator<=>(const A&) const = default; };", "struct A { void f(this A& self); };",
    "struct A { static int operator[](int a, int b); };", "struct A { explicit(true) A(int); };", "consteval int f() { return 1; }", "constinit int a = 1uz;", "namespace a::inline b {}", 'void f() = delete("why");', "template <class... T> using A = T...[0];", "template <class T> A(T) -> A<T>;", "int f(int a) pre(a > 0);",
    ...inside("void f() {", "}", [
      "if consteval { g(); }", "if !consteval { g(); }", "auto [a, b] = g();", "auto [a, ...b] = g();", "for (auto a = g(); auto b : a) {}", "auto g = []<class T>(T a) static {};", "auto g = [] mutable {};", "auto g = [...a = h(b)] {};", "co_return co_await g();", "using enum A;", "A a{.b = 1, .c{2}};", "a[1, 2] = auto(b);", "[[assume(a)]];", "if (a) [[likely]] {}", "template for (auto a : b) {}", "auto a = ^^int;",
    ]),
  ],
  "a.c": [
    "enum a : unsigned char { b };", "constexpr int a = 0b1'0;", "[[nodiscard]] int f(void);", "typeof_unqual(a) b = {};", "_BitInt(7) a = 1wb;", 'char a[] = {\n#embed "b"\n};', "alignas(8) thread_local int a;", "void f(int a[static 1]);",
    ...inside("void f(void) {", "}", ["a = _Generic(b, int: 1, default: 2);", "end:", "a = (static int[]){1};", "switch (a) { case 1 ... 3: break; }", "int a[] = { [1 ... 2] = 0 };"]),
  ],
  "a.sh": [
    "a=${ b; }", "a=${| b; }", "echo ${a@Q} ${a^^} ${a[@]@k}", "declare -A a=([b]=1)", "coproc A { b; }", "a |& b &>> c", "case a in b) c ;;& d) e ;& esac", "exec {fd}>a", "[[ -v a[1] && $b =~ ^(c|d)$ ]]", "for ((;;)); { a; }", "select a in b; do c; done",
    "cat <<A <<B\na\nA\nb\nB", "(( a++ , b ))", "cat <<A; b\na\nA", "a > b <<< c", "echo $(( a ** 2, b ? 1 : 0 ))",
  ],
  "a.lua": ["local a <const>, b <close> = 1, nil", "goto a\n::a::", "a = b // 2 ~ 1 << 3", "a = '\\u{41}\\z\n  b'", "global a", "global function a() end", "global <const> *", "function a(...b) end", "local <const> a = 1", "a = 1ULL"],
  "a.css": ["a { & b { top: 0 } > c { top: 0 } }", "@container a (width > 1px) { b { top: 0 } }", "@layer a, b;", "@media (1px <= width < 2px) { a { top: 0 } }", "a { top: if(style(--b: 1): 0; else: 1); --c: { d: 1 } }", "a { @apply md:w-1/2 [&>b]:p-1; }", "a { b: url(c\\(.png) }"],
  "a.vue": ['<script setup lang="ts">\nconst a = defineProps<{ b: 1 }>()\n</script>\n<template>{{ a }} {</template>', '<script lang="coffee">\na = -> 1\n</script>'],
  "a.svelte": ["<script module>\nexport const a = 1;\n</script>\n<script>\nlet { b } = $props();\n$: c = b;\n</script>\n{#if b}{/if}"],
  "a.astro": ["---\nif (!a) return Astro.redirect('/');\n---\n<script src='a' />\n<script type='application/ld+json'>{ a: 1, b: 2 }</script>"],
  "a.yml": [
    "a: &a { b: 1 }\nc:\n  <<: *a\n  <<: *a", "1.1: a\n1.10: b", "a: !Ref b\nc: !!python/tuple [1]", "a: 1\n---\na: 2\n...", "? [a]\n: b", "a: ${{ b.c }}", "a: >2-\n   b", "a: [\n  b,\n]", "%YAML 1.1\n---\na: yes",
    "{{- if .Values.a }}\nb: {{ .Values.b | quote }}\n{{- end }}", "a: {{ b }}-c", "{% if a %}\nb: 1\n{% endif %}", "a: <%= b ? 'c' : 'd' %>", "a: @b.c@",
  ],
  "a.toml": ["a = {\n  b = 1,\n}", 'a = "\\e\\x41"', "a = 07:32", "a = 9223372036854775807", "a.b = [1, 'c']\n[[d.e]]\n[d.e.f]", "a = +inf", "a = {{ b }}"],
};
