import { workflowHandler } from "../common/workflow-handler.ts";

export const handler = workflowHandler("new-student");
