import { fold } from "../../base/text.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import type { OfflineInput } from "../input.ts";
import { passesChecks, pickClaims } from "../select.ts";
import { asNoteOrQuote, cleanSpeech, uncapitalised } from "../text/rewording.ts";
import { cite, isQuestion, mayBeByStudent, type Sentence } from "../text/sentences.ts";

type Profile = { path?: Claim; project?: Claim; background: Claim[]; goals: Claim[]; preferences: Claim[] };

const MAX_LINES = 5;
const MAX_QUESTIONS = 5;

const TIME = /\b(?:hours?|evenings?|mornings?|weekends?)\b/i;
const ONLY_HOURS = /^(?:\S+ ){1,4}hours$/;

/** Each pattern covers speech first, and then the labels of intake notes ("Goals:"). */
const PATTERNS = {
  preferences:
    /\b(?:learns? (?:best|by|better|most)|prefers?|(?:likes?|dislikes?|hates?|enjoys?) (?:\w+ ){0,2}(?:videos?|reading|feedback|examples?|exercises|pairing|learning)|works? best|hours? (?:a|per|each) week|h(?:rs?)?\/w(?:ee)?k|(?:can|only) (?:study|meet))\b|^(?:preferences?|availability|learning style):/i,
  goals:
    /\b(?:(?:my|her|his|their) (?:\w+ )?(?:goal|aim|dream)|I(?:['’]d| would) (?:\w+ly )?(?:like|love) to(?! (?:ask|say|know|show))|(?:I (?:\w+ly )?want|wants|I hope|hopes|hoping|aiming) (?:to|for|an?)(?! (?:ask|say|know|show)))\b|^(?:goals?|aims?):/i,
  background:
    /\b(?:(?:I|I['’]m|currently) work(?:ed|ing)? (?:as|at|in|for)|work(?:s|ed) (?:as|at|in|for)|I(?:['’]m| am| was|['’]ve been| have been) an? (?!bit|little|lot)|(?:I|and) (?:studied|graduated|used to|teach|taught)|degree in|background (?:is )?in|years? (?:of experience|as an?)|(?:I['’]m|I am|is) (?:\w+ )?(?:good|comfortable|familiar) (?:with|at)|I know (?:some|a bit of|a little|basic)|(?:never|only|I['’]ve|has) (?:used|coded|programmed|written)|(?:did|took|taken|done|finished) .{0,40}(?:course|bootcamp|tutorial)|no (?:\w+ )?experience)\b|^(?:background|job|experience):|^(?:knows|studied|former)\b/i,
};
type Kind = keyof typeof PATTERNS;

function kindOf(sentence: Sentence, { sentences }: OfflineInput): Kind | undefined {
  const said = cleanSpeech(sentence.quote);
  const matched = (["preferences", "goals", "background"] as const).find((kind) => PATTERNS[kind].test(said));
  const asked = sentences[sentence.at - 1];
  if (matched || !asked || !isQuestion(asked) || asked.speaker === sentence.speaker) return matched;
  if (/\bhow (?:much time|many hours)|\blike to learn|\blearn best/i.test(asked.quote)) return "preferences";
  return /\bwhat do you do\b|\byour background\b/i.test(asked.quote) ? "background" : undefined;
}

export function findProfile(input: OfflineInput): Profile {
  const { path } = input.context;
  const stated = input.sentences.filter((each) => mayBeByStudent(each) && !isQuestion(each) && each.stems.size >= 2);
  const about = (kind: Kind): Claim[] => {
    const lines = stated
      .filter((sentence) => kindOf(sentence, input) === kind)
      .map((sentence) => ({
        text: asNoteOrQuote(
          cleanSpeech(sentence.quote).replace(/^(?:goals?|aims?|background|preferences?): /i, ""),
          sentence,
        ),
        evidence: [cite(sentence)],
      }))
      // "About six hours" makes no sense without its question, so it gets a label.
      .map((line) =>
        ONLY_HOURS.test(line.text) ? { ...line, text: `Time available: ${uncapitalised(line.text)}` } : line,
      );
    return pickClaims(lines, MAX_LINES, input);
  };
  const guides = path.availablePaths ?? (path.guide ? [path.guide] : []);
  const chosen = lastDecided(
    guides.map((guide) => guide.path),
    /\b(?:path|track|programme|program|enroll?\w*|signed up|sign up)\b/i,
    input,
  );
  const projects = guides.filter((guide) => !chosen || guide.path === chosen.text).flatMap((guide) => guide.projects);
  return {
    path: chosen,
    project: lastDecided(
      projects,
      /\b(?:first project|project is|start(?:s|ing)? (?:with|on)|begin with|project:)/i,
      input,
    ),
    background: about("background"),
    goals: about("goals"),
    preferences: about("preferences"),
  };
}

const UNDECIDED = /n['’]t\b|\b(?:not|maybe|might|perhaps|either|or|whether|if|between|later|undecided)\b/i;

/** The path or project name that was last stated as a decision. One that was only considered is not chosen. */
function lastDecided(names: string[], decides: RegExp, input: OfflineInput): Profile["path"] {
  for (const sentence of input.sentences.toReversed()) {
    if (!decides.test(sentence.quote) || isQuestion(sentence) || UNDECIDED.test(sentence.quote)) continue;
    const [name, another] = names.filter((each) => ` ${fold(sentence.quote)} `.includes(` ${fold(each)} `));
    if (!name || another) continue;
    const evidence = [cite(sentence)];
    if (passesChecks({ text: name, evidence }, input)) return { text: name, evidence };
  }
  return undefined;
}

export function questionsFor(profile: Profile, { context, sentences, isEnglish }: OfflineInput): string[] {
  // The patterns are English, so in another language a missing answer may well have been given.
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
  return unknown.flatMap(([isUnknown, question]) => (isUnknown ? question : [])).slice(0, MAX_QUESTIONS);
}
