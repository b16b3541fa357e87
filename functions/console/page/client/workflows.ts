import type { WorkflowName } from "../../../../shared/base/names.ts";

/** The page cannot load the server's workflows, so it repeats these. A test checks that they agree. */
type Traits = {
  title: string;
  takesTranscript: boolean;
  takesAttendance: boolean;
  takesLearningPath: boolean;
  addsStudent: boolean;
  /** False for a brief, which is only read. */
  needsApproval: boolean;
};

type FormWording = { heading: string; submit: string; transcriptLabel?: string };

export type PageWorkflow = Traits & { form: FormWording };

/** Everything that the page does differently for each workflow, in the order of the form's tabs. */
export const PAGE_WORKFLOWS: Record<WorkflowName, PageWorkflow> = {
  "post-session": {
    title: "Session notes",
    takesTranscript: true,
    takesAttendance: true,
    takesLearningPath: false,
    addsStudent: false,
    needsApproval: true,
    form: { heading: "Write up a session", submit: "Draft the notes" },
  },
  "pre-session": {
    title: "Brief",
    takesTranscript: false,
    takesAttendance: false,
    takesLearningPath: false,
    addsStudent: false,
    needsApproval: false,
    form: { heading: "Get a brief", submit: "Make the brief" },
  },
  "new-student": {
    title: "New student",
    takesTranscript: true,
    takesAttendance: false,
    takesLearningPath: true,
    addsStudent: true,
    needsApproval: true,
    form: { heading: "Add a student", submit: "Draft the profile", transcriptLabel: "First session or intake notes" },
  },
};

export const isWorkflowName = (name: string): name is WorkflowName => Object.hasOwn(PAGE_WORKFLOWS, name);
