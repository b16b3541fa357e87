import type { Claim } from "../../checks/evidence/types.ts";
import { countShared, stemsIn } from "../../checks/language/words.ts";
import { pick, type Session } from "../input.ts";
import { reported, tidy } from "../text/rewording.ts";
import { cite, isQuestion, mayBeStudents, partsOf, type Sentence } from "../text/sentences.ts";

const MOST_PROGRESS = 4;

const FINISHED =
  "finished|completed|fixed|solved|built|rebuilt|wrote|written|rewrote|rewritten|implemented|deployed|published|submitted|shipped|launched|managed to|figured out|worked out|got .{2,50} (?:working|running|done|passing|finished|fixed|deployed|set up|to (?:work|run|pass))";
const WORKED =
  "added(?! up)|cleaned|created|made|drew|drawn|drafted|designed|sketched|tested|trained|ran|plotted|refactored|migrated|merged|pushed|sent|shared|emailed|reviewed|read|installed|set up|switched|converted|updated|removed|replaced|loaded|linked|connected|recruited|interviewed|practi[sc]ed|presented|applied|chose|chosen|mapped|compared|(?:did|done) (?:the|all|my|both)|got (?:the|my) (?:\\S+ ){1,3}\\w+ing";
const ADVERBS = "(?:(?:also|just|already|now|even|then|\\w+ly) ){0,2}";
const SPOKEN = new RegExp(`\\bI(?:['’]ve| have)? ${ADVERBS}(?:(${FINISHED})|${WORKED})\\b`, "i");
const JOTTED = new RegExp(`^(?:\\p{L}+:? )?(?:has )?${ADVERBS}(?:(${FINISHED})|(?!read|set up)(?:${WORKED}))\\b`, "iu");
const STATE =
  /^(?:the|my|all) .{2,50}(?:(?:is|are|['’]s) (?:all |now |finally )?(?:done|finished|working|live|deployed|fixed|passing)|(?:works?|pass(?:es)?) now|now (?:works?|pass(?:es)?))\b/i;

export const NOT_DONE =
  /n['’]t\b|\b(?:not|never|nothing|no|none|cannot|almost|nearly|half|halfway|partly|partially|mostly|most of|some of|part of|started|starting|trying|tried|forgot|still|yet|except)\b/i;
const UNREAL =
  /\b(?:if|once|when|until|unless|wish|thought|would|should|could|will|going to|gonna|hope|suppose|imagine|pretend|said|to be|years? ago|last year|at my (?:old|last|first) job)\b|['’](?:ll|d)\b/i;
/** Speech joins sentences with commas. */
const RUNS_ON = /, (?=(?:I|it['’]s|that['’]s|which|you)\b)/;
const WENT_WRONG = /\b(?:mistake|mess|wrong|by accident|accidentally|broke)\b/i;

/** Something that was reported done. `finished` is said of a whole piece of work, and not only a step. */
export type Deed = { sentence: Sentence; said: string; stems: Set<string>; finished: boolean };

export function deedsIn(sentence: Sentence): Deed[] {
  if (isQuestion(sentence)) return [];
  return partsOf(sentence).flatMap((part) => {
    const plain = tidy(part);
    const isJotted = sentence.speaker === null && !/^(?:you|we|it|that|they)\b/i.test(plain);
    const cue = SPOKEN.exec(plain) ?? STATE.exec(plain) ?? (isJotted ? JOTTED.exec(plain) : null);
    if (!cue) return [];
    const [said = ""] = plain.slice(cue.index).split(RUNS_ON);
    const claimed = plain.slice(0, cue.index) + (said.split(/,| and | so | because /)[0] ?? "");
    if (NOT_DONE.test(claimed) || UNREAL.test(claimed) || WENT_WRONG.test(claimed)) return [];
    return { sentence, said, stems: stemsIn(said), finished: !!cue[1] || STATE.test(plain) };
  });
}

/** "I fixed that" tells a reader of the notes nothing. */
const NAMES_NOTHING =
  /^I(?:['’]ve| have)? (?:\w+ ){1,2}(?:it|that|this|them|those)\b(?! (?!in|to|on|up|and|with|for|like|as|by)\w)/i;

export function findProgress(session: Session): Claim[] {
  const { sentences, context, workflow } = session;
  const planned = stemsIn([...context.notes.openItems.map(({ text }) => text), context.path.project?.text].join(" "));
  // News comes early. Later in a long call, "I fixed the import" is mostly the last minute's work, or a story.
  const isEarly = ({ at }: Sentence): boolean => at < Math.max(60, sentences.length / 5);
  const weightOf = ({ finished, stems, sentence }: Deed): number =>
    (finished ? 1 : 0) + Math.min(2, countShared(stems, planned)) + (isEarly(sentence) ? 2 : 0);
  const candidates = sentences
    .filter(mayBeStudents)
    .flatMap(deedsIn)
    .filter((deed) => (deed.stems.size >= 2 || countShared(deed.stems, planned) > 0) && !NAMES_NOTHING.test(deed.said))
    // What a new student did before they came is background.
    .filter((deed) => weightOf(deed) >= (workflow === "new-student" ? 4 : isEarly(deed.sentence) ? 2 : 3))
    .map((deed) => ({
      text: reported(deed.said, deed.sentence),
      evidence: [cite(deed.sentence)],
      weight: weightOf(deed),
    }));
  const best = pick(
    candidates.toSorted((a, b) => b.weight - a.weight),
    MOST_PROGRESS,
    session,
  );
  return candidates.filter((each) => best.includes(each)).map(({ text, evidence }) => ({ text, evidence }));
}
