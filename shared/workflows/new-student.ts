import * as z from "zod";
import { checkSession } from "../drafting/answer/check-session.ts";
import { type CheckedLine, checkedLine, plainLine, type Section } from "../drafting/answer/checked-answer.ts";
import { factChangeLines } from "../drafting/answer/fact-changes.ts";
import {
  actionItems,
  concerns,
  factChanges,
  linesIn,
  linesOfSection,
  NOTES_SECTIONS,
  namedFact,
  report,
} from "../drafting/answer/session-schema.ts";
import { inert } from "../drafting/inert.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import { approvalFields, commonFields, newStudentFields, transcriptFields } from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import { type FactName, factLine } from "../students/facts.ts";
import { splitProfile, UNKNOWN } from "../students/notes/profile.ts";

const answer = z.object({
  concerns,
  path: namedFact,
  project: namedFact,
  actionItems,
  lines: linesIn(["background", "goal", "preference", ...NOTES_SECTIONS, "question"]),
  factChanges,
  report,
});
export type NewStudentAnswer = z.output<typeof answer>;

export const newStudent: Workflow<NewStudentAnswer> = {
  name: "new-student",
  title: "New student",
  summary: "Draft a new student's profile, first notes and report",
  request: z.strictObject({ ...commonFields, ...transcriptFields, ...approvalFields, ...newStudentFields }),
  takesTranscript: true,
  addsStudent: true,
  seesPrivate: false,
  writesReport: true,
  promptFiles: ["common", "session", "new-student"],
  requiredTools: ["get_student_context", "get_path_context"],
  answer,
  check(given, input) {
    const session = checkSession(given, input);
    // A question claims nothing, so there is nothing in it to check.
    const questions = linesOfSection(given, "question").map(({ text }) => plainLine(inert(text)));
    return {
      ...session,
      notes: [...profileSections(given, input), ...session.notes],
      shown: [{ title: "Questions still to ask", lines: questions }, ...session.shown],
    };
  },
  toSave(approved, { learningPath }) {
    const { facts, background, notes } = splitProfile(approved);
    return { profile: { facts: { ...facts, path: facts.path ?? learningPath }, background }, lines: notes };
  },
};

const withFact = (line: CheckedLine, name: FactName, value: string): CheckedLine => ({
  ...line,
  text: factLine(name, value),
  fact: { name, value },
});

function profileSections(given: NewStudentAnswer, input: CheckInput): Section[] {
  const { job, prompts } = input;
  const known = (title: string, section: string): Section => ({
    title,
    lines: linesOfSection(given, section).map((line) => checkedLine(line, input)),
    whenEmpty: "Unknown.",
  });

  /** Spelt as the guide spells it, where the guide has it. */
  function fact(name: FactName, stated: typeof given.path, listed: readonly { name: string }[]): CheckedLine {
    if (!stated) return withFact(plainLine(""), name, UNKNOWN);
    const line = checkedLine({ text: stated.name, cites: stated.cites }, input);
    return withFact(line, name, findNamed(listed, stated.name)?.name ?? line.text);
  }

  const guide = findNamed(prompts.guides, job.learningPath ?? given.path?.name);
  const path = job.learningPath
    ? withFact(plainLine(""), "path", guide?.name ?? job.learningPath)
    : fact("path", given.path, prompts.guides);
  const agreed = factChangeLines(
    given.factChanges.filter(({ fact }) => fact !== "project"),
    input,
  );
  return [
    { title: "Profile", lines: [path, fact("currentProject", given.project, guide?.projects ?? []), ...agreed] },
    known("Background", "background"),
    known("Goals", "goal"),
    known("Preferences", "preference"),
  ];
}
