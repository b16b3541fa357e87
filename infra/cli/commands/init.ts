import { AppError } from "../../../shared/base/errors.ts";
import { saveSettings } from "../../../shared/wiring/save-settings.ts";
import { type GivenSettings, gatherSettings } from "../../../shared/wiring/setting-sources.ts";
import { type CommandContext, createCommandContext } from "../context.ts";
import { type Answers, askOnTerminal, readPipedAnswers } from "../init/answers.ts";
import { questions } from "../init/questions.ts";
import { KEYS } from "../keys.ts";
import { doctorCommand } from "./doctor.ts";

const NEXT_STEPS = [
  { command: "mentor students add NAME", does: "adds a student" },
  { command: "mentor students import FILE", does: "adds them all from a spreadsheet, saved as CSV" },
];

/** The exit code is doctor's. The settings stay saved even if it finds a failure. */
export async function initCommand(context: CommandContext, options: { json?: boolean }): Promise<number> {
  const { terminal, stdin } = context;
  const given = gatherSettings(context);
  const { settingsFile } = given;
  if (!settingsFile) throw new AppError("invalid_setting", "There is no folder for the settings. Set MENTOR_HOME.");
  const answers = await (stdin.isTTY ? askOnTerminal : readPipedAnswers)(context, given);
  await saveSettings(settingsFile, answers);

  // Doctor checks what the next command will see, and that will not have this one's flags.
  const next = createCommandContext(context, terminal, {});
  const warnings = warningsOn(answers, gatherSettings(next));
  const saved = [...answers].filter(([, value]) => value);
  const isKey = (name: string): boolean => KEYS.some((key) => key === name);

  if (options.json) {
    const settings = Object.fromEntries(saved.filter(([name]) => !isKey(name)));
    const savedKeys = saved.map(([name]) => name).filter(isKey);
    const printJson = (doctor: unknown): void =>
      terminal.printJson({ settingsFile, settings, savedKeys, warnings, doctor, next: NEXT_STEPS });
    return doctorCommand({ ...next, terminal: { ...terminal, printJson } }, options);
  }

  terminal.print(`Saved in ${settingsFile}:`);
  for (const [name, value] of saved) terminal.print(`  ${name}=${isKey(name) ? "(hidden)" : value}`);
  for (const { message } of warnings) terminal.note(message);
  terminal.print("");
  const exitCode = await doctorCommand(next, options);
  terminal.print(exitCode === 0 ? "\nNext:" : "\nFix what failed, or run mentor init again. Then:");
  for (const { command, does } of NEXT_STEPS) terminal.print(`  ${command.padEnd(30)}${does}`);
  return exitCode;
}

/** Where the saved settings are not all that a later command goes by. */
function warningsOn(answers: Answers, given: GivenSettings): { code: string; message: string }[] {
  const warnings = [];
  for (const { setting, read } of questions(given, answers)) {
    const inUse = given.find(setting);
    if (!inUse) continue;
    const reading = read(inUse.value);
    if ("value" in reading && reading.value === answers.get(setting)) continue;
    const place = inUse.folder ? inUse.place : `${setting} in the environment`;
    warnings.push(
      answers.get(setting)
        ? { code: "setting_overridden", message: `${place} comes before your answer. Remove it to use the saved one.` }
        : {
            code: "setting_not_saved",
            message: `${place} is used, but is not saved, so it counts only where it is set.`,
          },
    );
  }
  const home = given.find("MENTOR_HOME");
  if (home?.folder && home.place !== given.findSaved("MENTOR_HOME")?.place) {
    const message = `${home.place} counts only in that folder. To find these settings from any other, set it in the environment.`;
    warnings.push({ code: "home_not_shared", message });
  }
  return warnings;
}
