import { readFields } from "../../../shared/base/request-fields.ts";
import { redoRequest } from "../../../shared/runs/requests.ts";
import { startRedo } from "../../../shared/runs/submit/redo.ts";
import { storeRun } from "../../../shared/runs/submit/submit.ts";
import type { CommandContext } from "../context.ts";
import { type FormatOptions, showRun } from "../show-run.ts";
import { workNow } from "./workflow.ts";

type RedoOptions = FormatOptions & { student?: string; date?: string; instructions?: string; allow?: string[] };

export async function redoCommand(context: CommandContext, id: string, options: RedoOptions): Promise<number> {
  const { format: _format, json: _json, ...fields } = options;
  const services = await context.services();
  const stored = await startRedo(services, id, readFields(redoRequest, fields), (next) => storeRun(services, next));
  return showRun(context, await workNow(context, services, stored.id), options);
}
