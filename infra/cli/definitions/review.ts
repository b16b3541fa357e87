import { type Command, Option } from "commander";
import { addCommand, type Dispatch } from "./add-command.ts";
import { allowOption, formatOption, yesOption } from "./options.ts";

const EDITS_HELP = `
An edits file names lines by the ids that mentor edit RUN lists:
  [{"line": "ID", "text": "Redo the query", "due": "2026-12-29"}, {"line": "ID", "remove": true}]
To change the report too: {"edits": [...], "report": [{"id": "QUESTION", "answer": "..."}]}`;

const EDITS_FLAG = ["--edits <file>", "changes to the draft's lines, as JSON; - for standard input"] as const;
const revisionOption = (): Option =>
  new Option("--revision <revision>", "refuse if the kept edits have changed since --json gave this revision");

/** The commands that take a draft from review to the record. */
export function defineReview(program: Command, dispatch: Dispatch): void {
  const targets = ["line", "add", "answer", "edits", "notes", "discard"];
  const target = (flags: string, help: string): Option => {
    const option = new Option(flags, help);
    return option.conflicts(targets.filter((name) => name !== option.attributeName()));
  };
  addCommand(
    program,
    "edit <run>",
    "list a draft's lines, or edit them; the edits are kept until you approve",
    "edit RUN",
    "edit RUN --line line-1 --owner mentor --due 2027-01-08",
    'edit RUN --add topics --text "Window functions"',
    'edit RUN --answer message --text "Well done this week."',
  )
    .addOption(target("--line <id>", "change this line"))
    .addOption(target("--add <section>", "add a line to this section"))
    .addOption(target("--answer <question>", "change this answer of the report"))
    .option("--text <words>", "the new words; for an action item, without its owner or due date")
    .option("--owner <owner>", "student, mentor or unclear")
    .option("--due <date>", 'such as 2027-01-08; "" for none')
    .option("--status <status>", "open, done, dropped or replaced")
    .option("--confirm", "the flagged line or marked answer is right as it is")
    .option("--remove", "remove the line")
    .addOption(target(...EDITS_FLAG))
    .addOption(target("--notes <file>", "keep this text in place of the draft's notes; - for standard input"))
    .addOption(target("--discard", "forget all your edits"))
    .addOption(yesOption())
    .addOption(revisionOption())
    .addHelpText("after", EDITS_HELP)
    .action((run, given) =>
      dispatch(async (context) => (await import("../commands/edit.ts")).editCommand(context, run, given)),
    );

  addCommand(
    program,
    "redo <run>",
    "draft a run again from its stored transcript",
    'redo RUN --student "Hana Sato" --date yesterday',
    'redo RUN --instructions "Shorter, and lead with the project"',
  )
    .option("--student <student>", "another student, or a new student's name")
    .option("--date <date>", "another date, and its time if you like")
    .option("--instructions <text>", "what you want done differently")
    .addOption(allowOption())
    .addOption(formatOption())
    .action((run, given) =>
      dispatch(async (context) => (await import("../commands/redo.ts")).redoCommand(context, run, given)),
    );

  addCommand(
    program,
    "approve <run>",
    "save a run's notes, with your edits, to the student's record",
    "approve RUN",
    "runs RUN --format notes > notes.md",
    "approve RUN --notes notes.md",
    "approve RUN --replace",
  )
    .option("--notes <file>", "save these notes in place of the draft's; - for standard input")
    .addOption(new Option(...EDITS_FLAG).conflicts("notes"))
    .option("--replace", "save in place of the notes that this session already has")
    .addOption(allowOption())
    .addOption(revisionOption())
    .addHelpText("after", EDITS_HELP)
    .action((run, given) =>
      dispatch(async (context) => (await import("../commands/approve.ts")).approveCommand(context, run, given)),
    );
}
