import { monthNumber } from "../../base/months.ts";
import { type FactIndex, nameKey } from "./facts.ts";
import { readNumber } from "./numbers.ts";
import { spokenWeekday } from "./spoken-weekdays.ts";
import { isContentWord, looksEnglish, splitSentences, type Word, wordSet, wordsOf } from "./words.ts";

export type Name = { said: string; key: string };

const NOT_NAMES = wordSet(`student students mentor mentors learner tutor teacher coach team group everyone everybody
  nobody someone neither either people next today tonight tomorrow yesterday session project milestone part step week
  chapter section module unit note notes action todo due done open progress work focus goal plan homework topic time
  need needs want wants plans agree remember try learn continue start switch move return talk write read add send how
  ready able happy keen dr mr mrs ms prof am pm`);

/** Verbs whose subject is usually a person, not a score or a pipeline. */
const HUMAN_VERBS = wordSet(`said says asked asks agreed agrees explained explains suggested suggests wants wanted
  thinks thought feels felt mentioned noted promised offered admitted decided prefers plans planned understands
  understood learned learnt wrote built rebuilt sent tried struggled realised realized recommended proposed told
  reviewed presented described discussed practised practiced implemented trained reported committed finished completed
  fixed found got spent shared walked noticed`);

const COMMON_NOUN = /(?:[st]ion|ment|ness|ity|[ae]nce|acy|ing|ure|ics|ysis|ly|ed|[^aeiu]s)$/;

/** A sentence's first word always has a capital, so it counts as a name only if the words after it suggest a person. */
function actsLikeAPerson(words: readonly Word[], at: number): boolean {
  const [verb, then] = [words[at + 1]?.key ?? "", words[at + 2]?.key ?? ""];
  if (COMMON_NOUN.test(words[at]?.raw.replace(/['’]s$/, "") ?? "")) return false;
  if (/['’]s$/.test(words[at]?.raw ?? "")) return true;
  if (verb === "will") return !/^(?:be|need|take|continue|follow|come|help|improve|drop|rise)$/.test(then);
  if (verb === "has" || verb === "had") return HUMAN_VERBS.has(then);
  // "Code reviewed together" and "Feedback sent to her" are passives.
  const isPassive =
    /^(?:|by|in|on|at|for|with|without|from|together|again|better|worse|\w+ly)$/.test(then) ||
    (then === "to" && /^(?:sent|reported|presented|explained|built|trained|fixed|found)$/.test(verb));
  return HUMAN_VERBS.has(verb) && !isPassive;
}

function namesInSentence(sentence: string): Name[] {
  const words = wordsOf(sentence);
  const capitals = words.filter(({ raw }) => /^\p{Lu}/u.test(raw)).length;
  // Capitals do not indicate names in a Title Case Line, or in German, which capitalises every noun.
  const allCapitals = words.length > 3 && words.every(({ raw, key }) => !/^\p{Ll}/u.test(raw) || !isContentWord(key));
  const german = !looksEnglish(words) && /\b(?:der|die|das|den|und|mit|eine?|bis|hat|ist)\b/i.test(sentence);
  if (!capitals || german || (allCapitals && capitals > 3)) return [];

  return words.flatMap((word, at): Name[] => {
    if (!/^\p{Lu}/u.test(word.raw)) return [];
    const after = words[at + 1];
    if (after?.from === word.to && /^\d/.test(after.key)) {
      return [{ said: word.raw + after.raw, key: word.key + after.key }];
    }
    // The "MB" of "210 MB" is a unit, which speech gives in other words.
    if (/^\d/.test(words[at - 1]?.key ?? "") && /^[A-Z][A-Za-z]{0,2}$/.test(word.raw)) return [];
    const said = word.raw.replace(/['’]s$/, "");
    const key = said === word.raw ? word.key : word.key.slice(0, -1);
    const isFact = spokenWeekday(said) !== undefined || monthNumber(key) || readNumber(words, at, sentence);
    if (!isContentWord(key) || NOT_NAMES.has(key) || isFact) return [];
    const startsSentence = at === 0 || /[:;"“‘(|–—]|\s-/.test(sentence.slice(words[at - 1]?.to, word.from));
    if (!startsSentence || /.\p{Lu}/u.test(said)) return [{ said, key }];
    return actsLikeAPerson(words, at) ? [{ said, key }] : [];
  });
}

const HOLIDAY = "Christmas|Xmas|New Year|Easter|Thanksgiving|Hanukkah|Passover|Diwali|Eid|Ramadan|Holidays";
/** "Merry Christmas" is a greeting and needs no source, unlike "by Christmas". */
const GREETING = new RegExp(
  `\\b(?:(?:[Hh]appy|[Mm]erry)(?: \\p{Lu}\\p{L}+){1,3}|(?:[Ee]njoy|[Hh]ave an?|[Ww]ish(?:ing)? you)(?: \\p{Ll}+){0,2} (?:${HOLIDAY})|(?:Eid|Ramadan) (?:Mubarak|Kareem)|Season['’]s Greetings|Good Luck|Well Done)`,
  "gu",
);

export const namesIn = (text: string): Name[] =>
  splitSentences(text).flatMap((sentence) =>
    namesInSentence(sentence.replace(GREETING, (greeting) => greeting.toLowerCase())),
  );

/** Whether the indexed text has the name. "git hub" matches "GitHub", and "pull request" matches "PR". */
export function hasName(
  { vocabulary, initials }: FactIndex,
  { said, key }: Name,
  options = { acronyms: true },
): boolean {
  if (vocabulary.has(nameKey(key)) || vocabulary.has(key)) return true;
  const acronym = /^(\p{Lu}{2,6})s?$/u.exec(said)?.[1]?.toLowerCase();
  return !!acronym && (vocabulary.has(acronym) || (options.acronyms && initials.includes(acronym)));
}
