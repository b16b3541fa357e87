import { isInputError } from "../../../shared/base/errors.ts";
import { collapseSpace, plural, withoutControls } from "../../../shared/base/text.ts";
import { formNames } from "../../../shared/drafting/forms/forms.ts";
import { loadPrompts } from "../../../shared/drafting/prompts/prompts.ts";
import { systemPromptOf } from "../../../shared/drafting/workflow.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { localServices } from "../../../shared/wiring/local-services.ts";
import type { Settings } from "../../../shared/wiring/settings.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { CommandContext } from "../context.ts";
import { checkCalendar } from "../doctor/calendar.ts";
import { type Check, failed, ok } from "../doctor/check.ts";
import { checkConnections } from "../doctor/connections.ts";
import { checkModel } from "../doctor/model.ts";
import { checkRecords } from "../doctor/records.ts";
import { removeRecord } from "../doctor/remove-record.ts";
import { checkStudents } from "../doctor/students.ts";
import { checkWatchedFolder } from "../doctor/watch.ts";
import type { Terminal } from "../terminal.ts";

export async function doctorCommand(
  context: CommandContext,
  options: { json?: boolean; remove?: string },
): Promise<number> {
  const { terminal, signal } = context;
  if (options.remove !== undefined) {
    const message = await removeRecord(await context.services(), options.remove, signal);
    if (options.json) terminal.printJson({ removed: options.remove, message });
    else terminal.print(message);
    return 0;
  }
  const checks: Check[] = [];
  for await (const check of examine(context)) {
    signal.throwIfAborted();
    checks.push(check);
    if (!options.json) show(terminal, check);
  }

  const failures = checks.filter((check) => check.status === "failed");
  const warnings = checks.filter((check) => check.status === "warning");
  if (options.json) terminal.printJson({ ok: failures.length === 0, checks });
  else terminal.print(`\n${plural(failures.length, "failure")}, ${plural(warnings.length, "warning")}.`);
  return Math.max(0, ...failures.map(({ code }) => (isInputError(code) ? 2 : 1)));
}

async function* examine(context: CommandContext): AsyncGenerator<Check> {
  const { terminal, signal } = context;
  let settings: Settings;
  try {
    settings = context.settings();
  } catch (error) {
    // Without settings there is no telling which model or students were meant.
    yield failed("settings", error);
    return;
  }
  yield ok("settings", `Profile ${settings.profile}, model ${settings.model}, time zone ${settings.timeZone}.`);

  const prompts = checkPrompts(settings);
  yield prompts;
  // If the mentor's prompts are broken, use the shipped ones so that the other checks can run.
  const promptsFolder = prompts.status === "ok" ? settings.promptsFolder : undefined;
  const services = await localServices({ ...settings, promptsFolder }, () => {});
  const storage = await checkStorage(services, settings).catch((error) => failed("storage", error));
  yield storage;
  terminal.progress("Reading the stored records…");
  if (storage.status === "ok") yield* await checkRecords(services, signal).catch((error) => [failed("records", error)]);

  yield* await checkWatchedFolder(settings);

  terminal.progress("Asking the model…");
  yield* await checkModel(services, signal).catch((error) => [failed("model", error)]);

  const guides = prompts.status === "ok" ? services.prompts.guides : undefined;
  yield* await checkStudents({ services, guides, signal, onProgress: terminal.progress }).catch((error) => [
    failed("students", error),
  ]);

  if (settings.calendar) terminal.progress("Reading the calendar…");
  yield* await checkCalendar(services, signal).catch((error) => [failed("calendar", error)]);
  yield* checkConnections(settings);
}

function checkPrompts({ promptsFolder }: Settings): Check {
  try {
    const prompts = loadPrompts(promptsFolder);
    for (const workflow of Object.values(WORKFLOW_BY_NAME)) systemPromptOf(workflow, prompts);
    prompts.text("repair");
    const guides = prompts.guides.map(({ name }) => name).join(", ");
    return ok(
      "prompts",
      `${plural(prompts.questions.length, "report question")}, and guides for ${guides}. Other forms: ${formNames(prompts).join(", ")}.`,
    );
  } catch (error) {
    return failed("prompts", error);
  }
}

async function checkStorage({ records }: Services, { runsTable, home }: Settings): Promise<Check> {
  await records.list("runs", { limit: 1 });
  return ok("storage", `Runs are kept in ${runsTable ? `the table ${runsTable}` : home}.`);
}

function show(terminal: Terminal, check: Check): void {
  const { green, yellow, red, bold } = terminal.colors;
  const color = { ok: green, warning: yellow, failed: red }[check.status];
  const safe = (text: string): string => collapseSpace(withoutControls(text));
  const code = check.status === "failed" ? ` (${check.code})` : "";
  terminal.printStyled(`${color(check.status.padEnd(8))}${bold(safe(check.subject))}: ${safe(check.message)}${code}`);
}
