// The ways in which Office counts the items of a list.

const ROMAN = [
  " i ii iii iv v vi vii viii ix",
  " x xx xxx xl l lx lxx lxxx xc",
  " c cc ccc cd d dc dcc dccc cm",
  " m mm mmm",
];
const ONES =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const ODD_ORDINALS: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};
const HAN_DIGITS = " 一二三四五六七八九";

type Count = (number: number) => string | undefined;

/** After the last letter comes the first one twice: y, z, aa, bb. */
const letters =
  (alphabet: string): Count =>
  (number) =>
    alphabet[(number - 1) % alphabet.length]!.repeat(Math.ceil(number / alphabet.length));
const upper =
  (count: Count): Count =>
  (number) =>
    count(number)?.toUpperCase();
const capital = (text: string | undefined): string | undefined => text?.replace(/./, (first) => first.toUpperCase());

const latin = letters("abcdefghijklmnopqrstuvwxyz");
const russian = letters("абвгдежзиклмнопрстуфхцчшщыэюя");
const roman: Count = (number) =>
  ROMAN.reduce((lower, digits, power) => digits.split(" ")[Math.floor(number / 10 ** power) % 10] + lower, "");
const words: Count = (number) =>
  number > 99
    ? undefined
    : (ONES[number] ?? TENS[Math.floor(number / 10) - 2] + (number % 10 ? `-${ONES[number % 10]}` : ""));
const han: Count = (number) => {
  const [tens, ones] = [Math.floor(number / 10), number % 10];
  return tens > 9 ? undefined : `${tens > 1 ? HAN_DIGITS[tens] : ""}${tens ? "十" : ""}${HAN_DIGITS[ones]}`.trim();
};

/** By Word's names. */
const STYLES: Record<string, Count> = {
  lowerLetter: latin,
  upperLetter: upper(latin),
  lowerRoman: roman,
  upperRoman: upper(roman),
  russianLower: russian,
  russianUpper: upper(russian),
  chicago: letters("*†‡§"),
  decimalZero: (number) => String(number).padStart(2, "0"),
  decimalEnclosedCircle: (number) => (number > 20 ? undefined : String.fromCharCode(0x245f + number)),
  ordinal: (number) => number + ((Math.floor(number / 10) % 10 !== 1 && ["", "st", "nd", "rd"][number % 10]) || "th"),
  cardinalText: (number) => capital(words(number)),
  ordinalText: (number) =>
    capital(words(number)?.replace(/\w+$/, (last) => ODD_ORDINALS[last] ?? `${last.replace(/y$/, "ie")}th`)),
  chineseCounting: han,
  chineseCountingThousand: han,
  japaneseCounting: han,
  taiwaneseCountingThousand: han,
};

/** In a style that is not known here the number is given in digits, and `omit` is told. */
export function numeral(number: number, style: string, file: { omit(what: string): void }): string {
  if (style === "none") return "";
  const isKnown = Object.hasOwn(STYLES, style);
  if (!isKnown && !style.startsWith("decimal"))
    file.omit(`the numerals of lists in ${style}; they are given as digits`);
  return (isKnown && number > 0 && number < 4000 && STYLES[style]!(number)) || String(number);
}
