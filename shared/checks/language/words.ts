/** A range within one text, in UTF-16 offsets. `to` is exclusive. */
export type Span = { from: number; to: number };

/** `key` is the word without case or apostrophes; `raw` is as it was written. */
export type Word = Span & { key: string; raw: string };

/** Scripts that are written without spaces between words. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTER = `(?:(?![${UNSPACED}ʼ])[\\p{L}\\p{M}])`;
// A number keeps its sign and its point, so that 0.91, .91, -91 and 91 are four different words.
const NUMBER = "(?:(?<![^\\s(=])[-−]?\\.?)?\\p{N}+(?:[.,．]\\p{N}+)*";
const WORD = new RegExp(`${LETTER}+(?:['’‘ʼ\`´]${LETTER}+)*|${NUMBER}|[${UNSPACED}]\\p{M}*`, "gu");
const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, "u");

function keyOf(raw: string): string {
  if (/^[A-Za-z]+$/.test(raw)) return raw.toLowerCase();
  const key = raw
    .replace(/['’‘ʼ`´]/g, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace("−", "-");
  return /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(key) ? key.replaceAll(",", "") : key;
}

/** In a script that is written without spaces, each character counts as a word. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: raw, index } of text.matchAll(WORD)) {
    words.push({ key: keyOf(raw), raw, from: index, to: index + raw.length });
  }
  return words;
}

export const isUnspaced = (text: string): boolean => UNSPACED_CHARACTER.test(text);

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Words that mark a text as English: none is common in a neighbouring language. */
const ENGLISH_MARKERS =
  wordSet(`the and to of that this these those with for you your it its is are were be been have had
  what how why when which about from they their them she his we our ill im ive not but would should can at on by my`);

const FUNCTION_WORDS = wordSet(`a an i me he him her us in as or so if no do does did done doing has was am will shall
  may might must could cant dont doesnt didnt wont isnt wasnt arent id youll youre youve youd hes shes weve well theyre
  thats theres lets there here then than also just very really quite too some any all each both more most much many such
  other another into onto over up down out off again now still even only because while where who whom whose whether
  being having get got going gonna go one ones thing things something anything stuff bit lot kind sort like know think
  mean yeah yes yep ok okay oh ah um uh er erm hmm mm mhm right sure please thanks thank actually basically maybe
  probably however therefore after before between through during until since`);

/** A word that carries meaning, unlike "the", "really" or "um". */
export const isContentWord = (key: string): boolean =>
  !ENGLISH_MARKERS.has(key) && !FUNCTION_WORDS.has(key) && (key.length > 1 || !/[a-z]/.test(key));

/** Text with no marker of any language counts as English. */
export function looksEnglish(words: readonly Word[]): boolean {
  const english = words.filter(({ key }) => ENGLISH_MARKERS.has(key)).length;
  const foreign = words.filter(({ key }) => FOREIGN_MARKERS.has(key) || /[^\0-\u024f]/.test(key)).length;
  return english >= foreign;
}

const FOREIGN_MARKERS = wordSet(`el la los las del que por para con una un y en de al le les des du et une est pour avec
  dans je der die das und ist nicht mit ein eine den dem zu ich bis il di che per non um uma com não os het een van`);

/** A rough stem for matching "rebuilds", "rebuilding" and "rebuild". It is never shown to the user. */
export function stemOf(key: string): string {
  if (key.length < 4) return key;
  const stem = key
    .replace(/ie[sd]$/, "y")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=...)(?:ing|ed|ly)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/([a-z])\1$/, "$1");
  return stem.slice(0, 7);
}

/** The stems of the content words, in order. */
export const contentStems = (words: readonly Word[]): string[] =>
  words.filter(({ key }) => isContentWord(key)).map(({ key }) => stemOf(key));

export const stemsIn = (text: string): Set<string> => new Set(contentStems(wordsOf(text)));

/** Cut to five letters, so that "deployment" matches "deployed". */
export const shortStemsIn = (text: string): Set<string> => new Set([...stemsIn(text)].map((stem) => stem.slice(0, 5)));

/** Every sequence of `length` consecutive words, joined with spaces. */
export const ngrams = (words: readonly string[], length: number): string[] =>
  words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(" "));

export const countShared = (some: Iterable<string>, others: ReadonlySet<string>): number =>
  [...some].filter((each) => others.has(each)).length;

const SENTENCE_END =
  /(?<!\b(?:[Dd]r|Mrs?|Ms|Prof|[Cc]h|[Ee]x|pp|approx|vs|e\.g|i\.e|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)|\.)\.["'”’)]?(?=\s|$)|[?!]["'”’)]?(?=\s|$)|[。？！\n]/g;

export function sentenceSpans(text: string): Span[] {
  const sentences: Span[] = [];
  let from = 0;
  for (const end of text.matchAll(SENTENCE_END)) {
    const to = end.index + end[0].length;
    sentences.push({ from, to });
    from = to;
  }
  if (from < text.length) sentences.push({ from, to: text.length });
  return sentences;
}

/** The sentences themselves, untrimmed, so that they join back into `text`. */
export const splitSentences = (text: string): string[] =>
  sentenceSpans(text).map(({ from, to }) => text.slice(from, to));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Replaces each "um" or ", you know," with a space. */
export const withoutHesitations = (text: string): string =>
  text.replace(/,? \b(?:um+|uh+|erm)\b,?|, (?:like|you know|i mean),/gi, " ");

export const overlaps = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;

/** Quotes text for use in a message: on one line, and cut to 60 characters. */
export function quoted(text: string): string {
  const characters = [...text.slice(0, 400).replace(/\s+/g, " ").trim()];
  return `"${characters.length > 60 ? `${characters.slice(0, 59).join("")}…` : characters.join("")}"`;
}
