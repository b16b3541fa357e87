import { type Command, Option } from "commander";
import { addCommand, addSubcommand, type Dispatch, refusingUnknownSubcommands } from "./add-command.ts";
import { revisionOption, STUDENT_HELP, yesOption } from "./options.ts";

const FIELDS_HELP = `
Fields, where an empty value clears one:
  name, email, path, currentProject, payer, form, background
  status          active, paused or finished
  aliases         other names in transcripts, separated by commas
  meets           a slot, such as "Tuesdays 4:30 PM"
  sessionMinutes  45, or "1 hour"
  deadline        the current project's, as a date
  nextSession     a date, with or without a time
  rate            35 or £35 for a session, or "40 EUR/hour"`;

const allowNamesakeOption = (): Option =>
  new Option("--allow <code>", "let two students have one name").choices(["student_exists"]);

export function defineStudents(program: Command, dispatch: Dispatch): void {
  const students = addCommand(
    program,
    "students",
    "list the students; or show, add, change, import, export or erase them",
    "students",
    "students --attention",
    'students show "Maya Okafor"',
    'students add "Priya Raman" meets="Tuesdays 6 PM"',
    "students import roster.csv",
  ).option("--attention", "list only those who need attention, and why");

  addSubcommand(students, "show", "show a student's facts, sessions and items", 'students show "Maya Okafor"')
    .argument("<student>", STUDENT_HELP)
    .action((student, given) =>
      dispatch(async (context) => (await import("../commands/students/show.ts")).showCommand(context, student, given)),
    );

  addSubcommand(
    students,
    "add",
    "add a student, with no transcript",
    'students add "Priya Raman"',
    'students add "Priya Raman" path="Data Science" meets="Tuesdays 6 PM" rate=35',
  )
    .argument("<name>", "their name, in quotes")
    .argument("[FIELD=VALUE...]", "what you know of them")
    .addOption(allowNamesakeOption())
    .addHelpText("after", FIELDS_HELP)
    .action((name, pairs, given) =>
      dispatch(async (context) =>
        (await import("../commands/students/change.ts")).addStudentCommand(context, name, pairs, given),
      ),
    );

  addSubcommand(
    students,
    "set",
    "change a student's name, status or other fields",
    "students set Priya status=paused",
    'students set Priya name="Priya Nair" aliases=Pri',
    "students set Priya deadline=",
  )
    .argument("<student>", STUDENT_HELP)
    .argument("<FIELD=VALUE...>", "the fields to change")
    .addOption(revisionOption("student"))
    .addOption(allowNamesakeOption())
    .addHelpText("after", FIELDS_HELP)
    .action((student, pairs, given) =>
      dispatch(async (context) =>
        (await import("../commands/students/change.ts")).changeStudentCommand(context, student, pairs, given),
      ),
    );

  addSubcommand(
    students,
    "import",
    "add and update students from a spreadsheet's roster, or from an export",
    "students import roster.csv --dry-run",
    "students import roster.csv",
    "students import backup.json --profile notion",
  )
    .argument("<file>", "a roster as CSV or TSV, or an export; - for standard input")
    .option("--dry-run", "say what would happen, and save nothing")
    .option("--from-line <number>", "go on where an import ran out of time")
    .action((file, given) =>
      dispatch(async (context) => (await import("../commands/students/import.ts")).importCommand(context, file, given)),
    );

  addSubcommand(
    students,
    "export",
    "print whole records, as a backup or to import elsewhere",
    "students export --all > backup.json",
    'students export "Maya Okafor" --format markdown',
  )
    .argument("[student]", STUDENT_HELP)
    .option("--all", "every student")
    .addOption(
      new Option("--format <format>", "json to import, or markdown to read (default: json)").choices([
        "json",
        "markdown",
      ]),
    )
    .action((student, given) =>
      dispatch(async (context) =>
        (await import("../commands/students/export.ts")).exportCommand(context, student, given),
      ),
    );

  addSubcommand(
    students,
    "erase",
    "erase a student's record, runs and transcripts for good",
    'students erase "Priya Raman"',
    'students erase "Priya Raman" --yes',
  )
    .argument("<student>", STUDENT_HELP)
    .addOption(yesOption())
    .action((student, given) =>
      dispatch(async (context) =>
        (await import("../commands/students/erase.ts")).eraseCommand(context, student, given),
      ),
    );

  refusingUnknownSubcommands(students).action((given) =>
    dispatch(async (context) =>
      given.attention
        ? (await import("../commands/students/attention.ts")).attentionCommand(context, given)
        : (await import("../commands/students/list.ts")).listCommand(context, given),
    ),
  );
}
