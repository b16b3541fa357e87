import { workflowHandler } from "../common/workflow-handler.ts";
import { runTick } from "./tick.ts";

export const handler = workflowHandler("pre-session", runTick);
