import { checkClaim } from "../../checks/check-claim.ts";
import { uncommonStemsIn } from "../../checks/language/everyday-words.ts";
import { countShared, splitSentences, stemsIn } from "../../checks/language/words.ts";
import type { Milestone } from "../../drafting/prompts/guide.ts";
import type { NoteBlock } from "../../students/notes/blocks.ts";
import { fromMarkdown } from "../../students/notes/markdown.ts";
import { splitByLabel } from "../../students/notes/sections.ts";
import { DEFAULT_SESSION_MINUTES, type PreSessionAnswer } from "../../workflows/pre-session.ts";
import type { OfflineInput } from "../input.ts";
import { midSentence, uncapitalised } from "../text/rewording.ts";
import { taskOf } from "./earlier-items.ts";

const MAX_BLOCKERS = 3;
/** A brief is read on a phone. */
const MAX_LINE_WORDS = 28;

/** What the last notes say, whether this product wrote them or the mentor did. */
type LastNotes = {
  progress: string[];
  topics: string[];
  blockers: string[];
  observations: string[];
  /** Lines under no known heading. */
  other: string[];
  studentTasks: string[];
  mentorTasks: string[];
  nextMilestone?: Milestone;
};

export function writeBrief(input: OfflineInput): PreSessionAnswer {
  const last = readLastNotes(input);
  return {
    readFirst: readFirst(last, input),
    agenda: withMinutes(agendaOf(last, input), input.context.student.sessionMinutes ?? DEFAULT_SESSION_MINUTES),
    likelyBlockers: likelyBlockers(last, input),
  };
}

function shortened(text: string): string {
  const words = text.replace(/\.$/, "").split(/\s+/);
  return words.length > MAX_LINE_WORDS ? `${words.slice(0, MAX_LINE_WORDS).join(" ")}…` : words.join(" ");
}

const linesIn = (blocks: NoteBlock[]): string[] =>
  blocks
    .filter(({ kind }) => kind !== "heading" && kind !== "todo" && kind !== "code")
    .map(({ text }) => shortened(text.replace(/^(?:progress|topics?|blockers?|private[\w ]*):\s*/i, "")))
    .filter((text) => text && !/^(?:not discussed|none|unknown|none agreed)$/i.test(text));

function readLastNotes({ context }: OfflineInput): LastNotes {
  const notes = context.notes.session?.notes ?? "";
  let rest = fromMarkdown(notes);
  const take = (label: RegExp): string[] => {
    const parts = splitByLabel(rest, label);
    rest = parts.rest;
    return linesIn(parts.inside);
  };
  const observations = take(/^private\b/);
  const progress = take(/^(?:progress|done|wins)\b/);
  const topics = take(/^(?:topics?|covered|discussed)\b/).map((topic) => topic.split(": ")[0] ?? topic);
  const blockers = take(/^(?:blockers?|stuck|problems|challenges)\b/);
  take(/^(?:suggested|action items|earlier action items|changes to the record)\b/);
  const other = linesIn(rest);

  const items = context.notes.openItems
    .toSorted((a, b) => b.since.localeCompare(a.since))
    .map(({ owner, text }) => ({ owner, task: taskOf(text) }));
  const percents = [...progress.join(" ").matchAll(/(\d+)%(?: \(|\))/g)].map(([, percent]) => Number(percent));
  const milestones = context.path.project?.milestones ?? [];
  // A percentage that is not one of this project's milestones came from an earlier project.
  const reached = milestones.findLastIndex(({ percent }) => percents.includes(percent));
  return {
    progress,
    topics,
    blockers:
      blockers.length > 0 ? blockers : other.filter((line) => /\b(?:stuck|blocked|struggl\w+|confused)\b/i.test(line)),
    observations,
    other,
    studentTasks: items.filter(({ owner }) => owner !== "mentor").map(({ task }) => shortened(task)),
    mentorTasks: items.filter(({ owner }) => owner === "mentor").map(({ task }) => shortened(task)),
    nextMilestone: reached >= 0 || !context.notes.session ? milestones[reached + 1] : undefined,
  };
}

/** The first line that passes the checks. Shortening can separate a number from its subject, which fails them. */
const firstPassing = (lines: (string | undefined)[], { grounding }: OfflineInput): string | undefined =>
  lines.find((text) => text && checkClaim({ text, evidence: [] }, grounding, "optional").length === 0);

const labelled = (label: string, text: string | undefined): string | undefined =>
  text && `${label} ${text}${/[.?!…]"?$/.test(text) ? "" : "."}`;

/** "Stuck on the API key" becomes "the API key", because the label before it already says "blocker". */
const obstacleIn = (blocker: string | undefined): string | undefined =>
  blocker && midSentence(blocker.replace(/^(?:still )?(?:stuck|blocked)(?: on| with| at| by|:) /i, ""));

function readFirst(last: LastNotes, input: OfflineInput): string[] {
  const { progress, topics, blockers, observations, other, studentTasks, mentorTasks, nextMilestone } = last;
  const { student, notes } = input.context;
  const background = student.background
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .flatMap(splitSentences)
    .map((sentence) => shortened(sentence.replace(/^[\s*-]+/, "")))
    .filter((line) => line && line !== "Unknown");
  const learning = background.slice(1).find((line) => /\b(?:learns?|prefers?|likes?|dislikes?)\b/i.test(line));

  const recap = notes.session
    ? [
        labelled("Last time:", progress[0]?.replace(/: (?=\d+%)/, " at ")),
        labelled("Last time covered:", topics.slice(0, 2).join("; ")),
        labelled("From the last notes:", other[0]),
      ]
    : [labelled("This is a first session. On record:", background[0])];
  const priority = [
    labelled("Ask first about last time's blocker:", obstacleIn(blockers[0])),
    labelled("The main task was to", studentTasks[0] && uncapitalised(studentTasks[0])),
    labelled("The milestone to aim for:", nextMilestone?.name),
    labelled("The project in hand:", student.currentProject),
  ];
  const reminder = [
    labelled("You noted:", observations[0]),
    labelled("You had promised to", mentorTasks[0] && uncapitalised(mentorTasks[0])),
    labelled("Keep in mind:", learning ?? background[notes.session ? 0 : 1]),
  ];
  return [
    firstPassing(recap, input) ??
      (notes.session
        ? "The last notes do not say where the work stood."
        : "This is a first session, with no background on record."),
    firstPassing(priority, input) ?? "No task or project is on record, so agree what to work on.",
    firstPassing(reminder, input) ?? "Open by asking what they most want from this session.",
  ];
}

/** `share` is the item's weight when the minutes are divided. */
type Step = { item: string; share: number };

function agendaOf({ studentTasks, mentorTasks, blockers, nextMilestone }: LastNotes, input: OfflineInput): Step[] {
  const { notes, student } = input.context;
  const step = (share: number, ...wordings: (string | undefined)[]): Step[] => {
    const item = firstPassing(wordings, input);
    return item ? [{ item, share }] : [];
  };
  const prefixed = (label: string, text: string | undefined): string | undefined => text && `${label}: ${text}`;
  const opening = notes.session
    ? "Ask what has happened since last time"
    : "Introductions: background, goals and the time they have";
  const work = [
    ...step(3, prefixed("Look at the work together", studentTasks.slice(0, 2).join("; "))),
    ...step(2, prefixed("Clear the blocker, if it remains", obstacleIn(blockers[0]))),
    ...step(
      3,
      prefixed("Work towards the next milestone", nextMilestone?.name),
      prefixed("Work on the project", student.currentProject),
      "Work on what they bring",
    ),
  ];
  return [
    ...step(
      notes.session ? 1 : 2,
      studentTasks.length + mentorTasks.length > 0 ? "Ask how the open action items went" : opening,
    ),
    ...work,
    ...(work.length < 2 ? step(1, "Take their questions") : []),
    ...step(1, "Agree the next steps and their deadlines"),
  ];
}

/** Divides the time in steps of five minutes if the session is long enough. The remainder goes to the largest items. */
function withMinutes(steps: Step[], total: number): PreSessionAnswer["agenda"] {
  const kept = steps.slice(0, Math.max(1, Math.floor(total)));
  const unit = total >= kept.length * 8 ? 5 : 1;
  const shares = kept.reduce((sum, { share }) => sum + share, 0);
  const spare = total - kept.length * unit;
  const agenda = kept.map(({ item, share }) => ({
    item,
    minutes: unit + Math.floor((spare * share) / shares / unit) * unit,
  }));
  let left = total - agenda.reduce((sum, { minutes }) => sum + minutes, 0);
  for (const entry of agenda.toSorted((a, b) => b.minutes - a.minutes)) {
    const more = left < 2 * unit ? left : unit;
    entry.minutes += more;
    left -= more;
  }
  return agenda;
}

/** The guide's blockers that share most words with the student's current work, or its first two if none does. */
function likelyBlockers(
  { blockers, studentTasks, topics, nextMilestone }: LastNotes,
  { context }: OfflineInput,
): string[] {
  const termsIn = (...texts: (string | undefined)[]): Set<string> => new Set(uncommonStemsIn(texts.join(" ")));
  const [upcoming, covered] = [termsIn(...blockers, ...studentTasks, nextMilestone?.name), termsIn(...topics)];
  const ranked = (context.path.project?.blockers ?? [])
    .map((text) => ({ text, fit: 2 * countShared(stemsIn(text), upcoming) + countShared(stemsIn(text), covered) }))
    .sort((a, b) => b.fit - a.fit);
  const fitting = ranked.filter(({ fit }) => fit > 0).slice(0, MAX_BLOCKERS);
  return (fitting.length > 0 ? fitting : ranked.slice(0, 2)).map(({ text }) => text);
}
