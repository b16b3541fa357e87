import { plural } from "../../../../shared/base/text.ts";
import { minutesText } from "../../../../shared/base/wording.ts";
import { type ErasePlan, eraseStudent, planErase } from "../../../../shared/practice/erase.ts";
import type { CommandContext } from "../../context.ts";
import { confirmRemoval } from "../../record/confirm.ts";
import { openRecords } from "../../record/open.ts";

export async function eraseCommand(
  context: CommandContext,
  sought: string,
  options: { yes?: boolean; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const plan = await planErase(await openRecords(context, "Reading their record and sessions"), sought);
  const { id } = plan.student;
  terminal.warn(planText(plan));
  if (!options.yes) {
    terminal.note(`To keep a copy first: mentor students export ${id} > backup.json`);
    await confirmRemoval(context, "Erase this student");
  }

  // The question may have waited for long, so the records are opened again. The ID keeps it to the same student.
  const erased = await eraseStudent(await openRecords(context, "Erasing"), id);
  if (options.json) terminal.printJson(erased);
  else {
    const remains = erased.remains.map((sentence) => `- ${sentence}`);
    terminal.print([`Erased ${whatGoes(erased)}.`, "", "What remains:", ...remains].join("\n"));
  }
  return 0;
}

const whatGoes = ({ student, sessions, runs }: ErasePlan): string =>
  `${student.name} (${student.id}), with ${plural(sessions, "session")} and ${plural(runs, "run")}`;

function planText(plan: ErasePlan): string {
  const months = plan.hours.map(
    ({ month, sessions, minutes }) =>
      `  ${month}  ${plural(sessions, "session")}, ${minutes > 0 ? minutesText(minutes) : "length not recorded"}`,
  );
  return [
    `This erases ${whatGoes(plan)}. It cannot be undone.`,
    months.length > 0 ? "These hours go with them, so bill them first:" : "No hours go with them.",
    ...months,
  ].join("\n");
}
