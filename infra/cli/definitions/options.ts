import { Option } from "commander";
import { GUARDS } from "../../../shared/base/names.ts";

// Flags and help texts that several commands share.

export const STUDENT_HELP = "a student ID, a name, the first words of a name, or an alias";
export const TRANSCRIPT_HELP = "the transcript or rough notes; - for standard input";

export const allowOption = (): Option =>
  new Option("--allow <code>", `lift a guard, once for each: ${GUARDS.join(", ")}`).argParser(
    (code, earlier: string[] = []) => [...earlier, code],
  );

export const formatOption = (): Option =>
  new Option("--format <part>", "what to print (default: draft)").choices([
    "draft",
    "notes",
    "report",
    "recap",
    "json",
  ]);

export const revisionOption = (of: "student" | "session"): Option =>
  new Option("--revision <revision>", `refuse if the ${of} has changed since show gave this revision`);

export const yesOption = (): Option => new Option("--yes", "do not ask first");
