import { readFileSync } from "node:fs";
import type { WorkflowName } from "../../../../shared/base/names.ts";
import { shippedPath } from "../../../../shared/base/package-root.ts";
import type { Claim, Evidence } from "../../../../shared/checks/evidence/types.ts";
import type { Job } from "../../../../shared/drafting/job.ts";
import { loadCases } from "../../../../shared/eval/cases.ts";
import { type ExampleStudent, readExampleStudents } from "../../../../shared/students/sources/example/file.ts";
import { readTranscript } from "../../../../shared/transcript/read.ts";
import { WORKFLOW_BY_NAME } from "../../../../shared/workflows/index.ts";
import type { PostSessionAnswer } from "../../../../shared/workflows/post-session.ts";
import type { PreSessionAnswer } from "../../../../shared/workflows/pre-session.ts";
import { jobStudent } from "../../../support/services.ts";

type Item = Claim & Omit<PostSessionAnswer["actionItems"][number], "cites">;
type Named = { name: string; evidence: Evidence[] } | null;
type Lists =
  | "concerns"
  | "topics"
  | "progress"
  | "blockers"
  | "privateObservations"
  | "background"
  | "goals"
  | "preferences"
  | "questionsToAsk";

/** An answer as `modelAnswer` takes it. */
export type Answer = Partial<
  PreSessionAnswer &
    Record<Lists, Claim[]> &
    Record<"milestone" | "path" | "project", Named> & {
      actionItems: Item[];
      earlierItems: { item: number; status: string; evidence: Evidence[] }[];
      report: { id: string; sentences: Claim[] }[];
    }
>;
export type Setting = { job: Job; students: ExampleStudent[] };
export type CorrectDraft = Setting & { title: string; answer: Answer };

const roster = readExampleStudents(shippedPath("example-data", "students.json"));
const cases = loadCases(shippedPath("example-data", "eval", "development"));

export const exampleTranscript = (file: string) =>
  readFileSync(shippedPath("example-data", "transcripts", file), "utf8");

export function example(workflow: WorkflowName, name: string, transcript?: string): Setting {
  const recordId = roster.find((student) => student.name === name)?.recordId;
  const job = {
    workflow: WORKFLOW_BY_NAME[workflow],
    student: jobStudent(name, recordId),
    when: { date: "2026-12-01" },
  };
  return { students: roster, job: transcript ? { ...job, transcript: readTranscript(transcript) } : job };
}

export function evalCase(name: string): Setting {
  const found = cases.find(({ id }) => id.endsWith(name));
  if (!found) throw new Error(`No case ${name}`);
  const { workflow, student, date, transcript } = found;
  const recordId = workflow === "new-student" ? undefined : "student";
  return {
    students: recordId ? [{ ...student, recordId }] : [],
    job: {
      workflow: WORKFLOW_BY_NAME[workflow],
      student: jobStudent(student.name, recordId),
      when: { date },
      transcript,
    },
  };
}

/** A statement, then its quotes. Each quote is given the first turn that holds it. */
type Said = [text: string, ...quotes: string[]];

type Written = {
  actionItems?: [owner: Item["owner"], dueWords: string | null, ...Said][];
  earlier?: [status: "done" | "open", ...quotes: string[]][];
  topics?: Said[];
  progress?: Said[];
  blockers?: Said[];
  observations?: Said[];
  milestone?: Said;
  /** Each rests on the action item at that index. */
  objectives?: [item: number, doneWhen: string, ...quotes: string[]][];
  report: Partial<Record<"progress" | "topics" | "project" | "message", Said[]>>;
  profile?: { path?: Said; project?: Said; background: Said[]; goals: Said[]; preferences: Said[]; ask: string[] };
};

/** Spells a short description out as the answer that a model would send. */
export function session(title: string, setting: Setting, written: Written): CorrectDraft {
  const cite = (quotes: string[]) =>
    quotes.map((quote) => ({
      turn: (setting.job.transcript?.turns.findIndex(({ text }) => text.includes(quote)) ?? -1) + 1,
      quote,
    }));
  const claim = ([text, ...quotes]: Said): Claim => ({ text, evidence: cite(quotes) });
  const claims = (list: Said[] = []) => list.map(claim);
  const named = (said?: Said) => (said ? { name: said[0], evidence: claim(said).evidence } : null);
  const actionItems = (written.actionItems ?? []).map(
    ([owner, dueWords, ...said]): Item => ({ ...claim(said), owner, dueWords, doneWhen: null, status: "agreed" }),
  );
  for (const [at, doneWhen, ...quotes] of written.objectives ?? [])
    Object.assign(actionItems[at], { doneWhen, evidence: [...actionItems[at].evidence, ...cite(quotes)] });
  const { profile, report } = written;
  const answer: Answer = {
    concerns: [],
    actionItems,
    topics: claims(written.topics),
    progress: claims(written.progress),
    blockers: claims(written.blockers),
    privateObservations: claims(written.observations),
    report: [
      { id: "objectives", sentences: [] },
      ...(["progress", "topics", "project", "message"] as const).map((id) => ({ id, sentences: claims(report[id]) })),
    ],
  };
  if (profile) {
    Object.assign(answer, {
      questionsToAsk: profile.ask.map((text) => claim([text])),
      path: named(profile.path),
      project: named(profile.project),
      background: claims(profile.background),
      goals: claims(profile.goals),
      preferences: claims(profile.preferences),
    });
  } else {
    answer.milestone = named(written.milestone);
    answer.earlierItems = (written.earlier ?? []).map(([status, ...quotes], at) => ({
      item: at + 1,
      status,
      evidence: cite(quotes),
    }));
  }
  return { ...setting, title, answer };
}
