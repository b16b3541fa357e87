import { AppError, type Notice } from "../../base/errors.ts";
import { collapseSpace } from "../../base/text.ts";
import type { ReportQuestion } from "./questions.ts";

export type Forms = {
  /** Those of `report.json`, for a student who has no `form`. */
  questions: ReportQuestion[];
  /** Those of each `forms/NAME.json`, by `formKey`. */
  forms: ReadonlyMap<string, ReportQuestion[]>;
};

/** The `form` of a student for whom no report is written. */
export const NO_FORM = "none";

/** A form is named by its file, in any case, with or without `.json`. */
export const formKey = (name: string): string =>
  collapseSpace(name.normalize())
    .toLowerCase()
    .replace(/\.json$/, "");

export const hasNoForm = (form: string | undefined): boolean => formKey(form ?? "") === NO_FORM;

export const formNames = ({ forms }: Forms): string[] => [...forms.keys()].sort();

export function unknownForm(all: Forms, form: string | null | undefined): Notice | undefined {
  if (!form || hasNoForm(form) || all.forms.has(formKey(form))) return undefined;
  const names = formNames(all).map((name) => `"${name}"`);
  return {
    code: "unknown_form",
    message:
      `There is no form "${form.slice(0, 60)}". The forms are: ${names.join(", ")}. ` +
      `Use "${NO_FORM}" for no report, leave it empty for report.json, or add a file to forms/ in your MENTOR_PROMPTS folder.`,
  };
}

export function assertKnownForm(all: Forms, form: string | null | undefined): void {
  const unknown = unknownForm(all, form);
  if (unknown) throw new AppError("invalid_request", unknown.message);
}

/** `questions` is absent if no report is written. */
export type StudentForm = { questions?: ReportQuestion[]; warnings: Notice[] };

/** A name can go wrong after it is set, in Notion or when a file is renamed. That must not cost the mentor a draft. */
export function formOf(all: Forms, form: string | undefined): StudentForm {
  if (hasNoForm(form)) return { warnings: [] };
  const unknown = unknownForm(all, form);
  return {
    questions: all.forms.get(formKey(form ?? "")) ?? all.questions,
    warnings: unknown ? [{ ...unknown, message: `This report has the usual questions. ${unknown.message}` }] : [],
  };
}
