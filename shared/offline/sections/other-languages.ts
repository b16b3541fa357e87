import type { Claim } from "../../checks/evidence/types.ts";
import { isPromiseBySpeaker, wholeWords } from "../../checks/language/other-languages.ts";
import { isUnspaced } from "../../checks/language/words.ts";
import type { OfflineInput } from "../input.ts";
import { cleanSpeech } from "../text/rewording.ts";
import { cite, isQuestion, type Sentence } from "../text/sentences.ts";
import type { ActionItem } from "./action-items.ts";

// Outside English the drafter rewords nothing. It quotes promises that name a day, and the most central sentences.

/** Spanish, Portuguese, French, Italian and German, in that order. */
const DAY = [
  "(?:(?:para|antes de) )?(?:el (?:lunes|martes|miércoles|jueves|viernes|sábado|domingo)|(?<!(?:la|esta) )(?:pasado )?mañana|esta noche|la (?:próxima semana|semana que viene))",
  "(?:até )?(?:(?:segunda|terça|quarta|quinta|sexta)-feira|(?:depois de )?amanhã)|até (?:segunda|terça|quarta|quinta|sexta|sábado|domingo)|hoje à noite",
  "(?:(?:pour|avant|d['’]ici) )?(?:(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)(?: prochain)?|(?:après-)?demain|ce soir|la semaine prochaine)",
  "(?:(?:entro|per) )?(?:lunedì|martedì|mercoledì|giovedì|venerdì|sabato|domenica|domani|stasera)",
  "(?:(?:bis|am) )?(?:nächsten )?(?:montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|(?<!(?:guten|heute) )(?:über)?morgen|heute abend|nächste woche)",
];

export function promisesInOtherLanguages({ sentences }: OfflineInput): ActionItem[] {
  const day = wholeWords(DAY.join("|"));
  return sentences.flatMap((sentence) => {
    const { quote, role } = sentence;
    const dueWords = day.exec(quote)?.[0];
    if (!dueWords || !isPromiseBySpeaker(quote) || isQuestion(sentence)) return [];
    const owner = role === "student" || role === "mentor" ? role : "unclear";
    return { text: cleanSpeech(quote), owner, status: "agreed", dueWords, evidence: [cite(sentence)] };
  });
}

/** There is no stop-word list for these languages, so short words are skipped instead. */
function termsOf({ words }: Sentence): Set<string> {
  const terms = words.flatMap(({ key }, at) => {
    if (isUnspaced(key)) return /\p{sc=Hiragana}/u.test(key) ? [] : key + (words[at + 1]?.key ?? "");
    return key.length >= (/\p{sc=Hangul}/u.test(key) ? 2 : 5) ? key.slice(0, 6) : [];
  });
  return new Set(terms);
}

/** Statements whose words come up elsewhere in the session, the most connected first. */
export function centralSentences({ sentences }: OfflineInput): Claim[] {
  const uses = new Map<string, number>();
  const read = sentences.map((sentence) => ({ sentence, terms: [...termsOf(sentence)] }));
  for (const term of read.flatMap(({ terms }) => terms)) uses.set(term, (uses.get(term) ?? 0) + 1);
  return read
    .filter(({ sentence, terms }) => terms.length >= 3 && !isQuestion(sentence))
    .map(({ sentence, terms }) => ({
      sentence,
      score: terms.reduce((sum, term) => sum + Math.log(uses.get(term) ?? 1), 0) / Math.sqrt(terms.length),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ sentence }) => ({ text: `"${cleanSpeech(sentence.quote)}"`, evidence: [cite(sentence)] }));
}
