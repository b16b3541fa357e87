import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { parseJsonFile, readTextFile } from "../../base/data-file.ts";
import { AppError } from "../../base/errors.ts";
import { shippedPath } from "../../base/package-root.ts";
import { fold, sha256 } from "../../base/text.ts";
import { type Forms, formKey, hasNoForm } from "../forms/forms.ts";
import { formFile, type ReportQuestion } from "../forms/questions.ts";
import { type Guide, parseGuide } from "./guide.ts";

export type Prompts = Forms & {
  /** The text of `prompts/NAME.md`. */
  text(name: string): string;
  guides: Guide[];
  /** Changes whenever a file does, so that traces and evaluations can tell versions of the prompts apart. */
  hash: string;
};

/** Says how to cite and what the answer's fields are. It must change with the code, so a mentor's copy is not used. */
export const ANSWER_FORMAT = "answer-format";

/** The shipped prompts, with those of `overrides` replacing or adding to them file by file. */
export function loadPrompts(overrides?: string): Prompts {
  if (overrides && !(existsSync(overrides) && statSync(overrides).isDirectory())) {
    throw new AppError(
      "invalid_setting",
      `MENTOR_PROMPTS is ${overrides}, which is not a folder. Correct it or unset it.`,
    );
  }
  const own = overrides ? filesIn(overrides).filter(([name]) => name !== `${ANSWER_FORMAT}.md`) : [];
  const paths = new Map([...filesIn(shippedPath("prompts")), ...own]);
  const files = new Map([...paths].map(([name, path]) => [name, { path, text: readTextFile(path) }]));

  function file(name: string): { path: string; text: string } {
    const found = files.get(name);
    if (!found?.text.trim()) {
      throw new AppError("invalid_data_file", `${found?.path ?? `prompts/${name}`} is missing or empty. Restore it.`);
    }
    return found;
  }

  // Keyed by the path's name, so a mentor's own guide replaces the shipped one whatever its file is called.
  const guides = new Map<string, Guide>();
  for (const [name, { path, text }] of files) {
    if (!name.startsWith("paths/")) continue;
    const guide = parseGuide(path, text);
    guides.set(fold(guide.name), guide);
  }

  function questionsIn(name: string): ReportQuestion[] {
    const { path, text } = file(name);
    return parseJsonFile(path, text, formFile).questions;
  }

  const forms = new Map<string, ReportQuestion[]>();
  for (const [name, { path }] of files) {
    if (!name.startsWith("forms/")) continue;
    const key = formKey(basename(name));
    if (hasNoForm(key))
      throw new AppError("invalid_data_file", `${path} cannot be a form: "none" means no report. Rename it.`);
    forms.set(key, questionsIn(name));
  }

  return {
    text: (name) => file(`${name}.md`).text.trim(),
    questions: questionsIn("report.json"),
    forms,
    guides: [...guides.values()],
    hash: sha256(JSON.stringify([...files].map(([name, { text }]) => [name, text]).sort())).slice(0, 16),
  };
}

const FILES_BY_FOLDER = {
  "": /^[^.~].*\.md$|^report\.json$/i,
  "paths/": /^[^.~].*\.md$/i,
  "forms/": /^[^.~].*\.json$/i,
};

/** The files of a folder that are loaded, relative to it. The stack uploads the same ones. */
export function promptFilesIn(folder: string): string[] {
  return Object.entries(FILES_BY_FOLDER)
    .filter(([prefix]) => statSync(join(folder, prefix.slice(0, -1)), { throwIfNoEntry: false })?.isDirectory())
    .flatMap(([prefix, pattern]) =>
      readdirSync(join(folder, prefix))
        .filter((name) => pattern.test(name) && !/^readme\.md$/i.test(name))
        .sort()
        .map((name) => prefix + name),
    );
}

const filesIn = (folder: string): [name: string, path: string][] =>
  promptFilesIn(folder).map((name) => [name.toLowerCase(), join(folder, name)]);
