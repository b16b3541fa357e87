import { fold } from "../../base/text.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import type { NewStudentAnswer } from "../../workflows/new-student.ts";
import { holdsUp, pick, type Session } from "../input.ts";
import { reported, tidy, uncapitalised } from "../text/rewording.ts";
import { cite, isQuestion, mayBeStudents, type Sentence } from "../text/sentences.ts";

type Profile = NewStudentAnswer["profile"];

const MOST_LINES = 5;
const MOST_QUESTIONS = 5;

const TIME = /\b(?:hours?|evenings?|mornings?|weekends?)\b/i;
const ONLY_HOURS = /^(?:\S+ ){1,4}hours$/;

/** Tried in this order. The second form of each cue is how intake notes put it. */
const CUES = {
  preferences:
    /\b(?:learns? (?:best|by|better|most)|prefers?|(?:likes?|dislikes?|hates?|enjoys?) (?:\w+ ){0,2}(?:videos?|reading|feedback|examples?|exercises|pairing|learning)|works? best|hours? (?:a|per|each) week|h(?:rs?)?\/w(?:ee)?k|(?:can|only) (?:study|meet))\b|^(?:preferences?|availability|learning style):/i,
  goals:
    /\b(?:(?:my|her|his|their) (?:\w+ )?(?:goal|aim|dream)|I(?:['’]d| would) (?:\w+ly )?(?:like|love) to(?! (?:ask|say|know|show))|(?:I (?:\w+ly )?want|wants|I hope|hopes|hoping|aiming) (?:to|for|an?)(?! (?:ask|say|know|show)))\b|^(?:goals?|aims?):/i,
  background:
    /\b(?:(?:I|I['’]m|currently) work(?:ed|ing)? (?:as|at|in|for)|work(?:s|ed) (?:as|at|in|for)|I(?:['’]m| am| was|['’]ve been| have been) an? (?!bit|little|lot)|(?:I|and) (?:studied|graduated|used to|teach|taught)|degree in|background (?:is )?in|years? (?:of experience|as an?)|(?:I['’]m|I am|is) (?:\w+ )?(?:good|comfortable|familiar) (?:with|at)|I know (?:some|a bit of|a little|basic)|(?:never|only|I['’]ve|has) (?:used|coded|programmed|written)|(?:did|took|taken|done|finished) .{0,40}(?:course|bootcamp|tutorial)|no (?:\w+ )?experience)\b|^(?:background|job|experience):|^(?:knows|studied|former)\b/i,
};
type Kind = keyof typeof CUES;

function kindOf(sentence: Sentence, { sentences }: Session): Kind | undefined {
  const said = tidy(sentence.quote);
  const cued = (["preferences", "goals", "background"] as const).find((kind) => CUES[kind].test(said));
  const asked = sentences[sentence.at - 1];
  if (cued || !asked || !isQuestion(asked) || asked.speaker === sentence.speaker) return cued;
  if (/\bhow (?:much time|many hours)|\blike to learn|\blearn best/i.test(asked.quote)) return "preferences";
  return /\bwhat do you do\b|\byour background\b/i.test(asked.quote) ? "background" : undefined;
}

export function findProfile(session: Session): Profile {
  const { path } = session.context;
  const stated = session.sentences.filter((each) => mayBeStudents(each) && !isQuestion(each) && each.stems.size >= 2);
  const about = (kind: Kind): Claim[] => {
    const lines = stated
      .filter((sentence) => kindOf(sentence, session) === kind)
      .map((sentence) => ({
        text: reported(tidy(sentence.quote).replace(/^(?:goals?|aims?|background|preferences?): /i, ""), sentence),
        evidence: [cite(sentence)],
      }))
      // "About six hours" needs its question.
      .map((line) =>
        ONLY_HOURS.test(line.text) ? { ...line, text: `Time available: ${uncapitalised(line.text)}` } : line,
      );
    return pick(lines, MOST_LINES, session);
  };
  const guides = path.availablePaths ?? (path.guide ? [path.guide] : []);
  const chosen = settled(
    guides.map((guide) => guide.path),
    /\b(?:path|track|programme|program|enroll?\w*|signed up|sign up)\b/i,
    session,
  );
  const projects = guides.filter((guide) => !chosen || guide.path === chosen.name).flatMap((guide) => guide.projects);
  return {
    path: chosen,
    project: settled(
      projects,
      /\b(?:first project|project is|start(?:s|ing)? (?:with|on)|begin with|project:)/i,
      session,
    ),
    background: about("background"),
    goals: about("goals"),
    preferences: about("preferences"),
  };
}

const UNSETTLED = /n['’]t\b|\b(?:not|maybe|might|perhaps|either|or|whether|if|between|later|undecided)\b/i;

/** The one of the guide's names that was last stated as a decision. One that would merely suit is not chosen. */
function settled(names: string[], decides: RegExp, session: Session): Profile["path"] {
  for (const sentence of session.sentences.toReversed()) {
    if (!decides.test(sentence.quote) || isQuestion(sentence) || UNSETTLED.test(sentence.quote)) continue;
    const [name, another] = names.filter((each) => ` ${fold(sentence.quote)} `.includes(` ${fold(each)} `));
    if (!name || another) continue;
    const evidence = [cite(sentence)];
    if (holdsUp({ text: name, evidence }, session)) return { name, evidence };
  }
  return null;
}

export function questionsFor(profile: Profile, { context, sentences, isEnglish }: Session): string[] {
  // In another language, what the drafter did not find may well have been said.
  if (!isEnglish) return [];
  const { path, project, background, goals, preferences } = profile;
  const hasSlot = sentences.some(({ quote }) =>
    /\b(?:meet|meets|sessions?|every)\b.{0,30}days?\b.{0,20}\d/i.test(quote),
  );
  const unknown: [boolean, string][] = [
    [!path && !context.student.path, "Which learning path are you taking?"],
    [goals.length === 0, "What do you want to be able to do at the end, and by when?"],
    [background.length === 0, "What have you worked on or studied so far?"],
    [!project, "Which project will you start with?"],
    [!preferences.some(({ text }) => TIME.test(text)), "How many hours a week can you give to this?"],
    [preferences.every(({ text }) => TIME.test(text)), "How do you like to learn, and to get feedback?"],
    [!hasSlot, "Which day and time suit you for a regular session?"],
  ];
  return unknown.flatMap(([isUnknown, question]) => (isUnknown ? question : [])).slice(0, MOST_QUESTIONS);
}
