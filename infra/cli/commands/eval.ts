import { join, resolve } from "node:path";
import { AppError } from "../../../shared/base/errors.ts";
import { OFFLINE_MODEL } from "../../../shared/base/names.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { loadCases } from "../../../shared/eval/cases.ts";
import { assertComparable, type Comparison, compare } from "../../../shared/eval/compare.ts";
import { evaluate } from "../../../shared/eval/evaluate.ts";
import { isFolder } from "../../../shared/eval/is-folder.ts";
import { reportPage } from "../../../shared/eval/page/page.ts";
import { openAnswers } from "../../../shared/eval/recorded/folder.ts";
import { replay } from "../../../shared/eval/recorded/replay.ts";
import { type Evaluation, figuresOf, readBaseline, totalsOf } from "../../../shared/eval/report.ts";
import { prepareFolder, type ReportFiles, reportFilesAt, writeReportFile } from "../../../shared/eval/report-files.ts";
import {
  casesTable,
  describeComparison,
  describeRun,
  failuresIn,
  movementTable,
  recordingNotes,
  SET_TITLES,
  type Table,
  totalsTable,
} from "../../../shared/eval/tables.ts";
import { DEFAULT_CLAUDE_MODEL } from "../../../shared/wiring/settings.ts";
import type { CommandContext } from "../context.ts";
import type { Terminal } from "../terminal.ts";

type Options = { cases?: string; answers?: string; baseline?: string; out?: string; json?: boolean };

export async function evalCommand(context: CommandContext, options: Options): Promise<number> {
  const { terminal, cwd, signal } = context;
  const services = await context.services();
  const { prompts, clock } = services;
  const cases = loadCases(
    options.cases === undefined ? shippedPath("example-data", "eval") : resolve(cwd, options.cases),
  );
  const stamp = new Date(clock.now()).toISOString().replace(/[:.]/g, "-");
  const files = reportFilesAt(
    options.out === undefined ? join(context.settings().home, "evaluations", stamp) : resolve(cwd, options.out),
  );
  const baseline = options.baseline === undefined ? undefined : baselineAt(resolve(cwd, options.baseline), files);
  if (baseline) assertComparable(baseline, cases);
  const source =
    options.answers === undefined
      ? { model: await services.model() }
      : { folder: openAnswers(resolve(cwd, options.answers)), pricedAs: pricedModel(services.modelId) };
  prepareFolder(files);

  const onProgress = (done: number): void =>
    terminal.progress(`Evaluating ${source.model?.id ?? "recorded answers"}: ${done} of ${cases.length} done…`);
  onProgress(0);
  const common = { prompts, signal, clock, onProgress };
  const evaluation = await (source.model
    ? evaluate(cases, { ...common, ...source })
    : replay(cases, { ...common, ...source }));
  const comparison = baseline && compare(baseline, evaluation);
  const report = {
    ...evaluation,
    totals: totalsOf(evaluation.cases),
    overall: figuresOf(evaluation.cases),
    comparison,
  };

  // Printed first, so that a full disk does not lose the results.
  if (options.json) terminal.printJson({ ...report, files });
  else printSummary(terminal, evaluation, comparison);
  const failures = failuresIn(evaluation);
  for (const failure of failures) terminal.error(failure);

  await writeReportFile(files.json, `${JSON.stringify(report, null, 2)}\n`);
  await writeReportFile(files.html, reportPage(evaluation, comparison));
  const where = `Report with charts: ${files.html}\nFor --baseline:     ${files.json}`;
  if (options.json) terminal.note(where);
  else terminal.print(`\n${where}`);
  return failures.length > 0 || comparison?.regressed ? 1 : 0;
}

/** Recorded answers are priced as the Claude model that is set, or as the default one. */
const pricedModel = (id: string): string => (id.startsWith("claude-") ? id : DEFAULT_CLAUDE_MODEL);

function baselineAt(place: string, out: ReportFiles): Evaluation {
  const path = isFolder(place) ? join(place, "report.json") : place;
  if (path === out.json || path === out.html) {
    throw new AppError("invalid_request", `The new report would replace its baseline, ${path}. Give another --out.`);
  }
  return readBaseline(path);
}

function printSummary(terminal: Terminal, evaluation: Evaluation, comparison: Comparison | undefined): void {
  function section(title: string, { header, rows }: Table): void {
    if (rows.length === 0) return;
    terminal.printStyled(`\n${terminal.colors.cyan(title)}`);
    terminal.printTable(header, rows);
  }

  const totals = totalsOf(evaluation.cases);
  terminal.print(`Evaluation: ${describeRun(evaluation)}`);
  for (const { set } of totals)
    section(SET_TITLES[set], casesTable(evaluation.cases.filter((each) => each.set === set)));
  section("Totals", totalsTable(evaluation.cases));
  for (const note of recordingNotes(evaluation)) terminal.print(`\n${note}`);
  if (evaluation.model === OFFLINE_MODEL)
    terminal.print("\nThe judge needs a Claude model or a local one: add --model.");
  if (!comparison) return;

  terminal.print(`\nBaseline: ${describeRun(comparison.baseline)}`);
  section("Totals that moved", movementTable(comparison));
  section("Changes, case by case", {
    header: ["Case", "Change", "What"],
    rows: [
      ...comparison.changes.map(({ id, direction, what }) => [id, direction, what]),
      ...comparison.skipped.map(({ id, why }) => [id, "not compared", why]),
    ],
  });
  const paint = comparison.regressed ? terminal.colors.red : terminal.colors.green;
  terminal.printStyled(`\n${paint(describeComparison(comparison))}`);
}
