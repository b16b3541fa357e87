import { foldedWords } from "../../base/text.ts";

/** How much of a person's name a speaker's label gives. A higher value is a better match. */
export const MATCH = { none: 0, oneName: 1, withInitial: 2, fullName: 3, exact: 4 } as const;
export type Match = (typeof MATCH)[keyof typeof MATCH];

const NOT_A_NAME = new Set(
  `dr prof professor mr mrs ms mx miss phd jr sr guest external unverified host presentation presenting screen
  iphone ipad macbook imac android galaxy pixel samsung phone laptop tablet pc`.split(/\s+/),
);
const DEVICE = /['’]?s? (?:i?phone|ipad|i?mac\w*|android|galaxy|pixel|samsung|laptop|tablet|pc|presentation)\b.*/i;
const DEVICE_FIRST = /^(?:iphone|ipad|macbook(?: pro| air)?|galaxy \w+) (?:de |di |von |van |of |d['’])/i;
const PRONOUNS = /\b(?:she|he|they|ella|él)\s?\/\s?\w+(?:\s?\/\s?\w+)?/gi;

const nameWords = (text: string): string[] =>
  foldedWords(text)
    .map((word) => word.replace(/\d+$/, ""))
    .filter((word) => word && !NOT_A_NAME.has(word));

/** The names that a label may hold, as words. Any part can be the one: "Acme | Maya", "iPhone (Maya)". */
export function namesInLabel(label: string): string[][] {
  const parts = label
    .slice(0, 200)
    .replace(PRONOUNS, " ")
    .replace(/(?<=\S)@\S+\.\w+/g, " ")
    .split(/[()[\]{}<>（）|•·@]|\s[-–—/]\s|\s(?:from|at)\s/);
  const names = parts.flatMap((part) => {
    const name = part.trim().replace(DEVICE_FIRST, "");
    // A final s may belong to the name ("Chris iPhone") or be a possessive ("Mayas iPhone"), so both are tried.
    const owners = [name.replace(DEVICE, ""), name.replace(DEVICE, (device) => (device.startsWith("s") ? "s" : ""))];
    const aside = /^(\S+ [^,]+),/.exec(name)?.[1];
    return [...new Set([...owners, aside ?? ""])].map(nameWords);
  });
  // "Maya (Mei) Okafor"
  if (parts.length === 3 && nameWords(parts[2] ?? "").length > 0) names.unshift(nameWords(`${parts[0]} ${parts[2]}`));
  return names.filter((words) => words.length > 0);
}

export const wordsOfName = (name: string): string[] => nameWords(name.replace(/\([^()]*\)/g, " "));

/** The ways a name is written without spaces, in an address or in a script that has none. */
export function unspacedForms(name: readonly string[]): string[] {
  const [first = "", ...rest] = name;
  const last = rest.at(-1);
  return last ? [name.join(""), first + last, last + first, first.charAt(0) + last] : [first];
}

function matchOf(label: readonly string[], name: readonly string[]): Match {
  const [first] = name;
  const last = name.at(-1);
  if (first === undefined || last === undefined) return MATCH.none;
  const unmatched = label.filter((word) => !name.includes(word));
  const unused = name.filter((word) => !label.includes(word));
  if (unmatched.length === 0 && unused.length === 0) return name.length > 1 ? MATCH.exact : MATCH.withInitial;
  if (label.length !== name.length && unspacedForms(name).includes(label.join(""))) return MATCH.fullName;
  if (name.length === 1) return label[0] === first ? MATCH.oneName : MATCH.none;
  if (label.includes(first) && label.includes(last)) return MATCH.fullName;
  if (unmatched.length === label.length) return MATCH.none;
  if (unmatched.length === 0) return label.length > 1 ? MATCH.fullName : MATCH.oneName;
  // "Maya O.", "M. Okafor", and "Alex Rivera" for Alexander Rivera.
  const shortens = (word: string): boolean =>
    unused.some((full) => full.startsWith(word) && (word.length === 1 || (full === first && word.length > 2)));
  return unmatched.every(shortens) ? MATCH.withInitial : MATCH.none;
}

/**
 * The best match among a label's names. After a full name, a single name in a later part does not count, so "Dana
 * Whitfield (Maya)" is not Maya.
 */
export function bestMatch(names: readonly (readonly string[])[], name: readonly string[]): Match {
  let best: Match = MATCH.none;
  for (const words of names) {
    const match = matchOf(words, name);
    const isAside = match === MATCH.oneName && (names[0]?.length ?? 0) > 1 && words !== names[0];
    if (match > best && !isAside) best = match;
  }
  return best;
}
