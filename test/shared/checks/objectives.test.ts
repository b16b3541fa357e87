import { describe, expect, it } from "vitest";
import { checkObjective } from "../../../shared/checks/hints/objectives.ts";
import { codesOf } from "./session.ts";

describe("an objective", () => {
  it.each([
    ["Rebuild the pipeline", "The notebook runs from top to bottom and prints five scores"],
    ["A table of precision and recall", "The table is in the README"],
    ["Improve recall", "Recall is above 0.5"],
    ["Get all 12 tests to pass", "All 12 tests pass"],
    ["A progress bar for uploads", "It is shown at the next session"],
    ["Study guide for joins", "Dana has a copy"],
    ["Reconstruir el modelo", "El cuaderno imprime cinco resultados"],
    ["パイプラインを作り直す", "テストがすべて通る"],
    ["Отчёт о модели", "Отчёт отправлен наставнику"],
  ])("passes as %j, done when %j", (deliverable, doneWhen) => {
    expect(checkObjective({ deliverable, doneWhen })).toEqual([]);
  });

  it.each([
    ["", "The tests pass", "objective_no_deliverable"],
    ["Rebuild the pipeline", " ", "objective_no_test"],
    ["Rebuild the pipeline", "N/A", "objective_no_test"],
    ["Understand cross-validation better", "Maya can explain it", "objective_vague"],
    ["Get more comfortable with pandas", "Next session", "objective_vague"],
    ["Rebuild the pipeline", "She feels confident", "objective_vague"],
    ["Rebuild the pipeline", "When it's done", "objective_circular"],
    ["Rebuild the pipeline", "The pipeline is rebuilt", "objective_circular"],
    ["Write the report", "The report is written", "objective_circular"],
    ["Finish chapter 3", "Chapter 3 is finished", "objective_circular"],
  ])("is flagged as %j, done when %j", (deliverable, doneWhen, code) => {
    expect(codesOf(checkObjective({ deliverable, doneWhen }))).toEqual([code]);
  });
});
