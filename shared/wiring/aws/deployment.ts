import { AppError } from "../../base/errors.ts";
import type { WorkflowName } from "../../base/names.ts";

// The names that the stack, its functions and `mentor secrets` must agree on.

export const STACK_NAME = "mentor-desk";

/** The table outlives its stack. With a fixed name, the next stack must adopt it and cannot start an empty one unnoticed. */
export const STUDENTS_TABLE_NAME = `${STACK_NAME}-students`;

/** CloudFormation names the runs table after its stack and its logical id. `table` is a name or an ARN. */
export const isStackRunsTable = (table: string): boolean =>
  new RegExp(`(^|/)${STACK_NAME}-Runs[0-9A-F]{8}-`).test(table);

/** Keyed by the setting that each secret holds. `variable` gives a function the secret's ARN, never its value. */
export const SECRETS = {
  ANTHROPIC_API_KEY: {
    name: `${STACK_NAME}/anthropic-api-key`,
    variable: "MENTOR_ANTHROPIC_SECRET_ARN",
    label: "Anthropic API key",
  },
  NOTION_TOKEN: { name: `${STACK_NAME}/notion-token`, variable: "MENTOR_NOTION_SECRET_ARN", label: "Notion token" },
  MENTOR_CALENDAR: {
    name: `${STACK_NAME}/calendar`,
    variable: "MENTOR_CALENDAR_SECRET_ARN",
    label: "calendar address",
  },
  MENTOR_TOKEN: { name: `${STACK_NAME}/api-token`, variable: "MENTOR_API_SECRET_ARN", label: "API token" },
  MENTOR_UPLOAD_TOKEN: {
    name: `${STACK_NAME}/upload-token`,
    variable: "MENTOR_UPLOAD_SECRET_ARN",
    label: "upload token",
  },
  MENTOR_NOTIFY_URL: {
    name: `${STACK_NAME}/notify-url`,
    variable: "MENTOR_NOTIFY_SECRET_ARN",
    label: "ntfy topic's address",
  },
  ZOOM_WEBHOOK_SECRET: {
    name: `${STACK_NAME}/zoom-webhook`,
    variable: "MENTOR_ZOOM_SECRET_ARN",
    label: "Zoom webhook's secret",
  },
  FATHOM_WEBHOOK_SECRET: {
    name: `${STACK_NAME}/fathom-webhook`,
    variable: "MENTOR_FATHOM_SECRET_ARN",
    label: "Fathom webhook's secret",
  },
} as const;
export type SecretKey = keyof typeof SECRETS;

/** The API token's secret carries the API's address in this tag, so that a sign-in link needs no other look-up. */
export const URL_TAG = "api-url";

/** Where a bundle keeps its copy of `MENTOR_PROMPTS`. */
export const OWN_PROMPTS_FOLDER = "own-prompts";

/** Where the console's bundle keeps the built web page. */
export const PAGE_FOLDER = "page";

/** What the schedule sends to the pre-session function. */
export const TICK = { v: 1, tick: "briefs" } as const;

/** What the schedule sends to the console function. */
export const SWEEP = { v: 1, tick: "sweep" } as const;

/** The web page's address, for a notification's link. */
export const PAGE_URL_VARIABLE = "MENTOR_PAGE_URL";

/** Webhooks wait in this workflow's queue, and its function works them. */
export const WEBHOOK_WORKFLOW: WorkflowName = "post-session";

export const TRACE_QUEUE_VARIABLE = "MENTOR_TRACE_QUEUE_URL";

export const runQueueVariable = (workflow: WorkflowName): string =>
  `MENTOR_${workflow.replace("-", "_").toUpperCase()}_QUEUE_URL`;

export function stackVariable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new AppError("invalid_setting", `This function has no ${name}. Run \`npx cdk deploy\` again.`);
}
