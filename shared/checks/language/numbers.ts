import { type Word, wordsOf } from "./words.ts";

/** `next` is the index of the first word after the number. */
export type NumberMatch = { value: number; next: number; ordinal: boolean };

const countFrom = (first: number, step: number, list: string): [string, number][] =>
  list.split(/\s+/).map((word, index) => [word, first + index * step]);

const CARDINALS = new Map([
  ...countFrom(0, 1, "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"),
  ...countFrom(16, 1, "sixteen seventeen eighteen nineteen"),
  ...countFrom(20, 10, "twenty thirty forty fifty sixty seventy eighty ninety"),
]);
const ORDINALS = new Map([
  ...countFrom(1, 1, "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"),
  ...countFrom(14, 1, "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"),
  ["thirtieth", 30],
]);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));
const SUFFIXES = new Map(Object.entries({ k: 1e3, K: 1e3, M: 1e6, bn: 1e9 }));

export const isNumberWord = (key: string): boolean =>
  /\d/.test(key) || CARDINALS.has(key) || ORDINALS.has(key) || SCALES.has(key);

/** Removes floating-point error, so that 91 / 100 equals 0.91. */
export const rounded = (value: number): number => Number(value.toPrecision(15));

/** Reads "1,200", "0,91", "10k", "15th", "two hundred and five", "twenty-first" or "point nine one" at `at`. */
export function readNumber(words: readonly Word[], at: number, text: string): NumberMatch | undefined {
  const key = words[at]?.key ?? "";
  if (/^-?\.?\d/.test(key)) return readDigits(words, at);
  if (!CARDINALS.has(key) && !ORDINALS.has(key) && !SCALES.has(key) && key !== "point") return undefined;

  // Punctuation ends a number: "twenty, five of them" holds two numbers.
  const keyAt = (index: number): string =>
    index === at || /^[\s-]*$/.test(text.slice(words[index - 1]?.to, words[index]?.from))
      ? (words[index]?.key ?? "")
      : "";
  // The next word's value must be below `limit`: after "twenty", only one to nine can follow.
  let [total, group, limit, next, afterTotal] = [0, 0, 100, at, at];
  for (; next < at + 20; next++) {
    const word = keyAt(next);
    const [small, scale] = [CARDINALS.get(word) ?? ORDINALS.get(word), SCALES.get(word)];
    if (small !== undefined && small < limit && !(word === "second" && next > at && group !== 20)) {
      group += small;
      if (ORDINALS.has(word)) return { value: total + group, next: next + 1, ordinal: true };
      limit = small >= 20 ? 10 : 0;
    } else if (scale) {
      // "Two million, two million" is said twice, not added up.
      if (total > 0 && scale > 100 && total % (scale * 1000) !== 0)
        return { value: total, next: afterTotal, ordinal: false };
      group = (group || 1) * scale;
      if (scale > 100) [total, group, afterTotal] = [total + group, 0, next + 1];
      limit = 100;
    } else if (!(word === "and" && limit === 100 && CARDINALS.has(keyAt(next + 1)))) break;
  }

  let decimals = "";
  if (keyAt(next) === "point") {
    for (let index = next + 1; index < next + 10; index++) {
      const digit = keyAt(index) === "oh" ? 0 : CARDINALS.get(keyAt(index));
      if (digit === undefined) break;
      decimals += digit >= 20 && (CARDINALS.get(keyAt(index + 1)) ?? 10) < 10 ? digit / 10 : digit;
      if (!CARDINALS.has(keyAt(index + 1)) && keyAt(index + 1) !== "oh") next = index + 1;
    }
  } else if (`${keyAt(next)} ${keyAt(next + 1)} ${keyAt(next + 2)}` === "and a half") {
    [decimals, next] = ["5", next + 3];
  }
  if (next === at) return undefined;
  const scale = decimals ? SCALES.get(keyAt(next)) : undefined;
  const value = rounded(Number(`${total + group}.${decimals}`) * (scale ?? 1));
  return { value, next: scale ? next + 1 : next, ordinal: false };
}

function readDigits(words: readonly Word[], at: number): NumberMatch | undefined {
  const [word, after] = [words[at], words[at + 1]];
  const value = Number(word?.key.replace(",", "."));
  if (!Number.isFinite(value)) return undefined;
  const suffix = after && after.from === word?.to ? after.raw : "";
  if (/^(?:st|nd|rd|th)$/i.test(suffix)) return { value, next: at + 2, ordinal: true };
  const scale = SUFFIXES.get(suffix) ?? SCALES.get(after?.key ?? "");
  return { value: rounded(value * (scale ?? 1)), next: at + (scale ? 2 : 1), ordinal: false };
}

/** Writes a text's first number in digits: "forty five minutes" becomes "45 minutes". */
export function withDigits(text: string): string {
  const words = wordsOf(text);
  for (const [at, { from }] of words.entries()) {
    const number = readNumber(words, at, text);
    if (number) return text.slice(0, from) + number.value + text.slice(words[number.next - 1]?.to);
  }
  return text;
}

const MAX_PIECES = 12;

/** Every way to read consecutive numbers as one figure of three digits or more: "four oh four", "ten dot zero dot one". */
export function digitRunsIn(words: readonly Word[], text: string): string[] {
  const figures: string[] = [];
  let run: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const key = words[at]?.key;
    if (key === "dot") continue;
    const number = key === "oh" ? { value: 0, next: at + 1 } : readNumber(words, at, text);
    run = number ? [...run.slice(1 - MAX_PIECES), String(number.value).replace(/\D/g, "")] : [];
    for (let first = 0; first < run.length - 1; first++) figures.push(run.slice(first).join(""));
    at = (number?.next ?? at + 1) - 1;
  }
  return figures.filter((digits) => digits.length >= 3);
}
