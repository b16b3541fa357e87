import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { parseJsonFile, readTextFile } from "../../base/data-file.ts";
import { AppError } from "../../base/errors.ts";
import { shippedPath } from "../../base/package-root.ts";
import { fold, sha256 } from "../../base/text.ts";
import { type Guide, parseGuide } from "./guide.ts";

const reportQuestion = z.strictObject({
  id: z.string().regex(/^[\w-]+$/, "expected letters, digits, - and _"),
  question: z.string().trim().min(1),
  /** In characters. */
  limit: z.int().positive(),
  /**
   * `facts`: every sentence needs a quote. `progress`: the same, after code's percentage.
   * `objectives`: code writes it from the objectives. `message`: a kind word needs no quote.
   */
  kind: z.enum(["facts", "progress", "objectives", "message"]).default("facts"),
});
export type ReportQuestion = z.output<typeof reportQuestion>;

const reportFile = z.strictObject({
  version: z.literal(1).optional(),
  questions: z
    .array(reportQuestion)
    .min(1)
    .superRefine((questions, context) => {
      const again = questions.findIndex(({ id }, at) => questions.findIndex((other) => other.id === id) < at);
      if (again >= 0)
        context.addIssue({ code: "custom", path: [again, "id"], message: "another question has this id" });
    }),
});

export type Prompts = {
  /** The text of `prompts/NAME.md`. */
  text(name: string): string;
  questions: ReportQuestion[];
  guides: Guide[];
  /** Changes whenever a file does, so that traces and evaluations can tell versions of the prompts apart. */
  hash: string;
};

/** The shipped prompts, with those of `overrides` replacing or adding to them file by file. */
export function loadPrompts(overrides?: string): Prompts {
  if (overrides && !(existsSync(overrides) && statSync(overrides).isDirectory())) {
    throw new AppError(
      "invalid_setting",
      `MENTOR_PROMPTS is ${overrides}, which is not a folder. Correct it or unset it.`,
    );
  }
  const paths = new Map([...filesIn(shippedPath("prompts")), ...(overrides ? filesIn(overrides) : [])]);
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

  const report = file("report.json");
  return {
    text: (name) => file(`${name}.md`).text.trim(),
    questions: parseJsonFile(report.path, report.text, reportFile).questions,
    guides: [...guides.values()],
    hash: sha256(JSON.stringify([...files].map(([name, { text }]) => [name, text]).sort())).slice(0, 16),
  };
}

/** The files that are loaded as prompts. The stack uploads the same ones. */
export const PROMPT_FILE = /^[^.~].*\.md$|^report\.json$/i;

function filesIn(folder: string): [name: string, path: string][] {
  return ["", "paths/"]
    .filter((prefix) => existsSync(join(folder, prefix)))
    .flatMap((prefix) =>
      readdirSync(join(folder, prefix))
        .filter((name) => PROMPT_FILE.test(name) && !/^readme\.md$/i.test(name))
        .sort()
        .map((name): [string, string] => [prefix + name.toLowerCase(), join(folder, prefix, name)]),
    );
}
