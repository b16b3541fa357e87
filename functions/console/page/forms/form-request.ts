import { isLikelyDay } from "../../../../shared/base/dates.ts";
import { formatCount } from "../../../../shared/base/wording.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../../../../shared/transcript/upload-limit.ts";
import { ApiError, type startRun } from "../client/api.ts";
import type { PageWorkflow } from "../client/workflows.ts";
import type { FormValues } from "./unsent-forms.ts";

export const MAX_INSTRUCTIONS = 4000;

export const wasHeld = ({ attendance = "held" }: FormValues): boolean => attendance === "held";
export const needsTranscript = (workflow: PageWorkflow, values: FormValues): boolean =>
  workflow.takesTranscript && wasHeld(values);

export const findsStudent = (workflow: PageWorkflow, values: FormValues): boolean =>
  needsTranscript(workflow, values) && !workflow.addsStudent;

/** A form that was begun on an earlier day is about that day. */
export function findsDate(workflow: PageWorkflow, values: FormValues, today: string): boolean {
  const { date, isDateAssumed, time } = values;
  return needsTranscript(workflow, values) && !time && (date === undefined || (!!isDateAssumed && date === today));
}

const invalid = (message: string): ApiError => new ApiError(400, { code: "invalid_request", message });

export function fileProblem({ file, fileName }: FormValues): string | undefined {
  if (!file) return fileName && `This browser could not keep “${fileName}”. Choose it again.`;
  if (file.size === 0) return "That file is empty. Export or download it again, or type your own notes.";
  if (file.size > MAX_UPLOAD_BYTES)
    return `That file is over ${MAX_UPLOAD_MB} MB. Choose the transcript, not the recording.`;
  return undefined;
}

/** The request's fields. Throws for what the mentor must correct first. */
export function fieldsOf(
  workflow: PageWorkflow,
  values: FormValues,
  today: string,
  fromNotion = false,
): Parameters<typeof startRun>[1] {
  const { time, attendance, learningPath, date: day = today } = values;
  const student = (!workflow.addsStudent && values.studentId) || values.name?.trim();
  const canBeFound = findsStudent(workflow, values) && !fromNotion && (values.fileName || values.transcript?.trim());
  if (!student && !canBeFound) throw invalid(workflow.addsStudent ? "Give the student’s name." : "Pick a student.");
  const transcript = needsTranscript(workflow, values) && !fromNotion ? transcriptOf(values) : undefined;
  if (!day) throw invalid("Give the session’s date.");
  if (!isLikelyDay(day, today)) throw invalid(`The date is in the year ${day.slice(0, -6)}. Check the year.`);

  // A brief sent without a date is for the next session, so it includes the notes approved today.
  const isNextSession = !workflow.takesTranscript && day === today && !time;
  return {
    student,
    fromNotion: fromNotion ? "true" : undefined,
    date: isNextSession || findsDate(workflow, values, today) ? undefined : time ? `${day} ${time}` : day,
    attendance,
    minutes: workflow.takesAttendance && wasHeld(values) ? minutesOf(values) : undefined,
    learningPath: workflow.takesLearningPath ? learningPath : undefined,
    instructions: wasHeld(values) ? instructionsOf(values) : undefined,
    transcript,
  };
}

function transcriptOf(values: FormValues): File | string {
  const problem = fileProblem(values);
  if (problem) throw invalid(problem);
  const transcript = values.file ?? values.transcript?.trim();
  if (!transcript) throw invalid("Add a transcript, or paste your own rough notes.");
  return transcript;
}

function minutesOf({ minutes = "" }: FormValues): string {
  const typed = minutes.trim();
  if (!/^\d*$/.test(typed) || Number(typed) > 1440) throw invalid("Give the minutes as a whole number, up to 1440.");
  return typed;
}

function instructionsOf({ instructions = "", transcript = "", file, sendsBoth }: FormValues): string {
  const all = [instructions, file && sendsBoth ? transcript : ""].join("\n\n").trim();
  if (all.length <= MAX_INSTRUCTIONS) return all;
  throw invalid(`Notes that go with a file can have ${formatCount(MAX_INSTRUCTIONS)} characters. Shorten them.`);
}

/** What a request leaves out stays in the form: everything if the session was not held, or the notes beside a file. */
export function leftUnsent(values: FormValues): FormValues {
  const { studentId, name, date, isDateAssumed, time, transcript, file, sendsBoth } = values;
  if (!wasHeld(values)) return { ...values, attendance: undefined };
  return file && !sendsBoth ? { studentId, name, date, isDateAssumed, time, transcript } : {};
}
