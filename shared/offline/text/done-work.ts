import { stemsIn } from "../../checks/language/words.ts";
import { cleanSpeech } from "./rewording.ts";
import { isQuestion, partsOf, type Sentence } from "./sentences.ts";

const FINISHED =
  "finished|completed|fixed|solved|built|rebuilt|wrote|written|rewrote|rewritten|implemented|deployed|published|submitted|shipped|launched|managed to|figured out|worked out|got .{2,50} (?:working|running|done|passing|finished|fixed|deployed|set up|to (?:work|run|pass))";
const WORKED =
  "added(?! up)|cleaned|created|made|drew|drawn|drafted|designed|sketched|tested|trained|ran|plotted|refactored|migrated|merged|pushed|sent|shared|emailed|reviewed|read|installed|set up|switched|converted|updated|removed|replaced|loaded|linked|connected|recruited|interviewed|practi[sc]ed|presented|applied|chose|chosen|mapped|compared|(?:did|done) (?:the|all|my|both)|got (?:the|my) (?:\\S+ ){1,3}\\w+ing";
const ADVERBS = "(?:(?:also|just|already|now|even|then|\\w+ly) ){0,2}";
const SPOKEN = new RegExp(`\\bI(?:['’]ve| have)? ${ADVERBS}(?:(${FINISHED})|${WORKED})\\b`, "i");
const IN_ROUGH_NOTES = new RegExp(
  `^(?:\\p{L}+:? )?(?:has )?${ADVERBS}(?:(${FINISHED})|(?!read|set up)(?:${WORKED}))\\b`,
  "iu",
);
const FINISHED_STATE =
  /^(?:the|my|all) .{2,50}(?:(?:is|are|['’]s) (?:all |now |finally )?(?:done|finished|working|live|deployed|fixed|passing)|(?:works?|pass(?:es)?) now|now (?:works?|pass(?:es)?))\b/i;

export const NOT_DONE =
  /n['’]t\b|\b(?:not|never|nothing|no|none|cannot|almost|nearly|half|halfway|partly|partially|mostly|most of|some of|part of|started|starting|trying|tried|forgot|still|yet|except)\b/i;
const HYPOTHETICAL_OR_OLD =
  /\b(?:if|once|when|until|unless|wish|thought|would|should|could|will|going to|gonna|hope|suppose|imagine|pretend|said|to be|years? ago|last year|at my (?:old|last|first) job)\b|['’](?:ll|d)\b/i;
/** Speech joins sentences with commas. */
const COMMA_SPLICE = /, (?=(?:I|it['’]s|that['’]s|which|you)\b)/;
const WENT_WRONG = /\b(?:mistake|mess|wrong|by accident|accidentally|broke)\b/i;

/** Work that was reported as done. `finished` means a whole piece of work was completed, not just a step. */
export type DoneWork = { sentence: Sentence; said: string; stems: Set<string>; finished: boolean };

export function doneWorkIn(sentence: Sentence): DoneWork[] {
  if (isQuestion(sentence)) return [];
  return partsOf(sentence).flatMap((part) => {
    const plain = cleanSpeech(part);
    const isRoughNote = sentence.speaker === null && !/^(?:you|we|it|that|they)\b/i.test(plain);
    const match = SPOKEN.exec(plain) ?? FINISHED_STATE.exec(plain) ?? (isRoughNote ? IN_ROUGH_NOTES.exec(plain) : null);
    if (!match) return [];
    const [said = ""] = plain.slice(match.index).split(COMMA_SPLICE);
    const claimed = plain.slice(0, match.index) + (said.split(/,| and | so | because /)[0] ?? "");
    if (NOT_DONE.test(claimed) || HYPOTHETICAL_OR_OLD.test(claimed) || WENT_WRONG.test(claimed)) return [];
    return { sentence, said, stems: stemsIn(said), finished: !!match[1] || FINISHED_STATE.test(plain) };
  });
}
