import * as z from "zod";
import { UNCONFIRMED } from "../base/wording.ts";
import type { Claim } from "../checks/evidence/types.ts";
import { checkSession } from "../drafting/answer/check-session.ts";
import { checkedLine, type Line, plainLine, type Section } from "../drafting/answer/checked-answer.ts";
import { claims, namedFact, sessionFields } from "../drafting/answer/session-schema.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import { commonFields, newStudentFields, transcriptFields } from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import type { NoteBlock } from "../students/note-blocks.ts";
import { partHeaded } from "../students/note-sections.ts";
import type { StudentFacts } from "../students/source.ts";

const { concerns, ...firstSessionFields } = sessionFields;
const answer = z.object({
  concerns,
  profile: z.object({ path: namedFact, project: namedFact, background: claims, goals: claims, preferences: claims }),
  questionsToAsk: z.array(z.string()),
  ...firstSessionFields,
});
export type NewStudentAnswer = z.output<typeof answer>;

const UNKNOWN = "unknown";

export const newStudent: Workflow<NewStudentAnswer> = {
  name: "new-student",
  title: "New student",
  summary: "Draft a new student's profile, first notes and report",
  request: z.strictObject({ ...commonFields, ...transcriptFields, ...newStudentFields }),
  takesTranscript: true,
  addsStudent: true,
  seesPrivate: false,
  writesReport: true,
  promptFiles: ["common", "session", "new-student"],
  requiredTools: ["get_student_context", "get_path_context"],
  answer,
  check(given, review) {
    const session = checkSession(given, review);
    const questions = given.questionsToAsk.map((text) =>
      checkedLine({ text, evidence: [] }, review.grounding, "optional"),
    );
    return {
      ...session,
      notes: [...profileSections(given.profile, review), ...session.notes],
      shown: [{ title: "Questions still to ask", lines: questions }, ...session.shown],
    };
  },
  toSave(approved, { learningPath }) {
    const { facts, background, notes } = partProfile(approved);
    return { profile: { facts: { ...facts, path: facts.path ?? learningPath }, background }, sessionNotes: notes };
  },
};

function profileSections(profile: NewStudentAnswer["profile"], { job, grounding, prompts }: CheckInput): Section[] {
  const known = (title: string, stated: Claim[]): Section => ({
    title,
    lines: stated.map((claim) => checkedLine(claim, grounding)),
    whenEmpty: "Unknown.",
  });

  /** Spelt as the guide spells it, where the guide has it. */
  function fact(label: string, stated: typeof profile.path, listed: readonly { name: string }[]): Line {
    if (!stated) return plainLine(`${label}: ${UNKNOWN}`);
    const line = checkedLine({ text: stated.name, evidence: stated.evidence }, grounding);
    return { ...line, text: `${label}: ${findNamed(listed, stated.name)?.name ?? line.text}` };
  }

  const guide = findNamed(prompts.guides, job.learningPath ?? profile.path?.name);
  const path = job.learningPath
    ? plainLine(`Path: ${guide?.name ?? job.learningPath}`)
    : fact("Path", profile.path, prompts.guides);
  return [
    { title: "Profile", lines: [path, fact("Current project", profile.project, guide?.projects ?? [])] },
    known("Background", profile.background),
    known("Goals", profile.goals),
    known("Preferences", profile.preferences),
  ];
}

/** Parts a new student's approved notes, edited or not, into their record and their first session's notes. */
export function partProfile(blocks: readonly NoteBlock[]): {
  facts: StudentFacts;
  background: NoteBlock[];
  notes: NoteBlock[];
} {
  const profile = partHeaded(blocks, /^profile$/);
  const about = partHeaded(profile.rest, /^(background|goals|preferences)$/);
  const facts: StudentFacts = {};
  const otherLines = profile.inside.filter((block) => block.kind !== "heading" && !readFact(block.text, facts));
  return { facts, background: [...otherLines, ...about.inside], notes: about.rest };
}

function readFact(line: string, facts: StudentFacts): boolean {
  const [, label, stated = ""] = /^(path|current project|session length|next session|meets)\s*:(.*)$/i.exec(line) ?? [];
  const value = stated.trim();
  if (!label || value.endsWith(UNCONFIRMED.trim())) return false;
  if (!value || value.toLowerCase() === UNKNOWN) return true;
  const name = label.toLowerCase();
  if (name === "session length") {
    const minutes = /^(\d{1,3})(?: ?min(?:ute)?s?)?$/i.exec(value)?.[1];
    if (minutes) facts.sessionMinutes = Number(minutes);
    return minutes !== undefined;
  }
  facts[name === "path" || name === "meets" ? name : name === "next session" ? "nextSession" : "currentProject"] =
    value;
  return true;
}
