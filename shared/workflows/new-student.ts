import * as z from "zod";
import type { Claim } from "../checks/evidence/types.ts";
import { checkSession } from "../drafting/answer/check-session.ts";
import { type CheckedLine, checkedLine, plainLine, type Section } from "../drafting/answer/checked-answer.ts";
import { factChangeLines } from "../drafting/answer/fact-changes.ts";
import { claims, factChanges, namedFact, sessionFields } from "../drafting/answer/session-schema.ts";
import { findNamed } from "../drafting/prompts/guide.ts";
import { approvalFields, commonFields, newStudentFields, transcriptFields } from "../drafting/request.ts";
import type { CheckInput, Workflow } from "../drafting/workflow.ts";
import { type FactName, factLine } from "../students/facts.ts";
import { splitProfile, UNKNOWN } from "../students/notes/profile.ts";

const { concerns, ...firstSessionFields } = sessionFields;
const answer = z.object({
  concerns,
  profile: z.object({ path: namedFact, project: namedFact, background: claims, goals: claims, preferences: claims }),
  factChanges,
  questionsToAsk: z.array(z.string()),
  ...firstSessionFields,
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
    const questions = given.questionsToAsk.map((text) =>
      checkedLine({ text, evidence: [] }, input.grounding, "optional"),
    );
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

function profileSections({ profile, ...given }: NewStudentAnswer, input: CheckInput): Section[] {
  const { job, grounding, prompts } = input;
  const known = (title: string, stated: Claim[]): Section => ({
    title,
    lines: stated.map((claim) => checkedLine(claim, grounding)),
    whenEmpty: "Unknown.",
  });

  /** Spelt as the guide spells it, where the guide has it. */
  function fact(name: FactName, stated: typeof profile.path, listed: readonly { name: string }[]): CheckedLine {
    if (!stated) return plainLine(factLine(name, UNKNOWN));
    const line = checkedLine({ text: stated.name, evidence: stated.evidence }, grounding);
    return { ...line, text: factLine(name, findNamed(listed, stated.name)?.name ?? line.text) };
  }

  const guide = findNamed(prompts.guides, job.learningPath ?? profile.path?.name);
  const path = job.learningPath
    ? plainLine(factLine("path", guide?.name ?? job.learningPath))
    : fact("path", profile.path, prompts.guides);
  const agreed = factChangeLines(
    given.factChanges.filter(({ fact }) => fact !== "project"),
    input,
  );
  return [
    { title: "Profile", lines: [path, fact("currentProject", profile.project, guide?.projects ?? []), ...agreed] },
    known("Background", profile.background),
    known("Goals", profile.goals),
    known("Preferences", profile.preferences),
  ];
}
