import * as z from "zod";
import { formatWhen } from "../../base/dates.ts";
import type { WorkflowName } from "../../base/names.ts";
import { attendanceFields, commonFields, oneLine } from "../../drafting/request.ts";
import { type Practice, studentNamed } from "../../practice/practice.ts";
import { showWithOverview } from "../../practice/students.ts";
import { RUN_STATUSES } from "../../runs/record.ts";
import { readRunRequest } from "../../runs/requests.ts";
import { readSubmission, submitRun } from "../../runs/submit/submit.ts";
import { defineMcpTool, type McpHost } from "../tool.ts";

const { student, date, instructions } = commonFields;

// A brief holds private notes and a draft may hold concerns, so neither is ever returned.
const started = z.object({
  runId: z.string(),
  status: z.enum(RUN_STATUSES),
  name: z.string().describe("The student's."),
  url: z.string().describe("Where the mentor reads it, while `mentor serve` is running."),
  command: z.string().describe("Shows it in a terminal."),
});

async function start(
  workflow: WorkflowName,
  fields: { student: string },
  { practice, host }: { practice: Practice; host: McpHost },
): Promise<z.output<typeof started>> {
  const { services } = practice;
  // A wrong name or a missing key is reported now, since the client never sees how the run ends.
  const found = await studentNamed(practice, fields.student);
  await services.model();
  const submission = readSubmission(services, workflow, readRunRequest(workflow, fields));
  const params = { ...submission.params, student: found };
  const { id, status } = await submitRun(services, host.queue, { ...submission, params }, "mcp");
  return {
    runId: id,
    status,
    name: found.name,
    url: `${host.pageUrl}/#/runs/${id}`,
    command: `mentor runs ${id}`,
  };
}

export const startBrief = defineMcpTool({
  name: "start_brief",
  title: "Start a brief",
  description:
    "Starts the brief for a student's session, and gives its link. The brief itself is for the mentor alone.",
  input: z.strictObject({
    student,
    date: oneLine(100)
      .describe("The session's date, and its time if you like. The next session if left out.")
      .optional(),
    instructions,
  }),
  output: started,
  startsRun: true,
  async run(fields, call) {
    if (fields.date) return start("pre-session", fields, call);
    // The week finds a session's brief by its date.
    const { next } = (await showWithOverview(call.practice, fields.student, call.read.until)).overview;
    return start("pre-session", { ...fields, ...(next && { date: formatWhen(next) }) }, call);
  },
});

export const startDraft = defineMcpTool({
  name: "start_draft",
  title: "Start a session's write-up",
  description:
    "Starts a draft of a session's notes and report, and gives its link. Nothing is saved until the mentor approves it there.",
  input: z.strictObject({
    student,
    transcript: z
      .string()
      .describe("The transcript or the mentor's rough notes, word for word. Never a file's path.")
      .optional(),
    date,
    attendance: attendanceFields.attendance,
    minutes: z.int().min(0).max(1440).describe("How long the session took.").optional(),
    instructions,
  }),
  output: started,
  startsRun: true,
  run: (fields, call) => start("post-session", fields, call),
});
