import { isEverydayModifier, isEverydayStem, isEverydayVerb } from "../../checks/language/everyday-words.ts";
import { isNumberWord } from "../../checks/language/numbers.ts";
import { isContentWord, type Span, stemOf, type Word, wordSet } from "../../checks/language/words.ts";
import type { Sentence } from "./sentences.ts";

/**
 * A noun phrase of up to three words. `key` is the same for singular and plural. `isIntroduced`: it was announced as a
 * topic ("a question about…"). `isTaught`: it was given as a term ("it's called…").
 */
export type NounPhrase = { key: string; said: string; hasArticle: boolean; isIntroduced: boolean; isTaught: boolean };

const ARTICLES = wordSet("the a an my your our their his her");
const PREPOSITIONS = wordSet("about on of with for in into by from called using between at without than");
const COPULAS = wordSet("is thats its");
const INTRODUCES_TOPIC =
  /\b(?:called|known as|(?:talk\w*|questions?|notes|article|confused|more) (?:about|on|by)|stuck on|explain|explained|went (?:over|through)|look(?:ed|ing)? at|covered|discussed|reviewed|topics?:) (?:the |an? |your |my )?$/i;
const MAX_WORDS = 3;

/** Words with only a hyphen, a dot or nothing between them, as in "cross-validation" and "Node.js", are one. */
function tokensOf({ quote, words }: Sentence): Word[] {
  const tokens: Word[] = [];
  for (const word of words) {
    const last = tokens.at(-1);
    if (last && /^[-._/]?$/.test(quote.slice(last.to, word.from))) {
      tokens[tokens.length - 1] = {
        ...last,
        to: word.to,
        key: `${last.key}-${word.key}`,
        raw: quote.slice(last.from, word.to),
      };
    } else tokens.push(word);
  }
  return tokens;
}

const keyOf = ({ key }: Word): string => key.split("-").map(stemOf).join(" ");

function mayBeInPhrase(token: Word, names: ReadonlySet<string>): boolean {
  const { key, raw } = token;
  if (!isContentWord(key) || names.has(key) || /^\d|['’]/.test(raw) || key.split("-").every(isNumberWord)) return false;
  if (/^(?:called|using|discussed|covered|reviewed|today|tonight|tomorrow|yesterday|\w+days?)$/.test(key)) return false;
  return (
    !/...ly$/.test(key) &&
    !isEverydayModifier(keyOf(token)) &&
    !isEverydayVerb(keyOf(token)) &&
    !/^(?:mm|uh|ha)\b/.test(key)
  );
}

const gapBefore = (at: number, tokens: Word[], quote: string): string =>
  quote.slice(tokens[at - 1]?.to ?? 0, tokens[at]?.from);

/** Ranges of adjacent tokens that could be nouns. A pair such as "width and height" is one range. */
function* candidateSpans(tokens: Word[], quote: string, names: ReadonlySet<string>): Generator<Span> {
  const fits = tokens.map((token) => mayBeInPhrase(token, names));
  const endFrom = (at: number): number => (fits[at] && gapBefore(at, tokens, quote) === " " ? endFrom(at + 1) : at);
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    if (!fits[from]) continue;
    to = endFrom(to);
    const second = tokens[to]?.key === "and" ? to + 1 : to;
    const joiner = quote.slice(tokens[from]?.to, tokens[second]?.from);
    if (fits[second] && /^ (?:and|&) $/.test(joiner)) to = endFrom(second + 1);
    yield { from, to };
  }
}

const STARTS_OBJECT = wordSet("the a an it them you me my your that this those each up out");

/** Drops the verb that ends "the page loaded" or "the script reads the file". */
function withoutVerb(run: Word[], following: string, hasArticle: boolean): Word[] {
  const past = run.findIndex(({ key }, at) => /..ed$/.test(key) && (at > 0 || run.length === 1));
  if (past >= 0) return run.slice(0, past);
  const last = run.at(-1)?.key ?? "";
  const takesObject = STARTS_OBJECT.has(following) && /(?:ing|s)$/.test(last) && (run.length > 1 || !hasArticle);
  return takesObject || (run.length > 2 && last.endsWith("ing")) ? run.slice(0, -1) : run;
}

/** There is no part-of-speech tagger: a noun phrase is a sequence of uncommon words in a position typical of nouns. */
export function nounPhrasesIn(sentence: Sentence, names: ReadonlySet<string>): NounPhrase[] {
  const { quote, role } = sentence;
  const tokens = tokensOf(sentence);
  const followsSpace = (at: number): boolean => gapBefore(at, tokens, quote) === " ";

  return [...candidateSpans(tokens, quote, names)].flatMap(({ from, to }) => {
    const before = followsSpace(from) ? (tokens[from - 1]?.key ?? "") : "";
    const following = followsSpace(to) ? (tokens[to]?.key ?? "") : "";
    const hasArticle = ARTICLES.has(isEverydayModifier(stemOf(before)) ? (tokens[from - 2]?.key ?? "") : before);
    const run = tokens.slice(from, to).filter(({ key }) => key !== "and");
    const nouns = withoutVerb(run, following, hasArticle);
    const [first] = nouns;
    const isEveryday = nouns.every((token) => isEverydayStem(keyOf(token)) || token.key.length < 3);
    if (!first || nouns.length > MAX_WORDS || isEveryday) return [];

    const key = nouns.map(keyOf).join(" ");
    const said = quote.slice(first.from, nouns.at(-1)?.to);
    const hasInnerCapital = /.\p{Lu}/u.test(said);
    const isIntroduced = INTRODUCES_TOPIC.test(quote.slice(Math.max(0, first.from - 30), first.from));
    // "That's dependency injection."
    const isDefined = COPULAS.has(before) && to === tokens.length && key.includes(" ");
    const isSubject = /^(?:is|are|was)$/.test(following) && !first.key.endsWith("ing");
    const isInNounPosition =
      hasArticle || PREPOSITIONS.has(before) || isSubject || (from > 0 && /.\p{Lu}/u.test(first.raw));
    if (!isInNounPosition && !isIntroduced && !isDefined) return [];
    const isTaught = before === "called" || (isDefined && role === "mentor");
    return {
      key,
      said: from === 0 && !hasInnerCapital ? said.toLowerCase() : said,
      hasArticle,
      isIntroduced,
      isTaught,
    };
  });
}
