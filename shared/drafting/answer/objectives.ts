import { checkClaim } from "../../checks/check-claim.ts";
import { checkObjective } from "../../checks/hints/objectives.ts";
import { isHint } from "../../checks/levels.ts";
import { inert } from "../inert.ts";
import { objectiveText } from "../render/report-text.ts";
import type { CheckedLine, Sources } from "./checked-answer.ts";
import type { SessionAnswer } from "./session-schema.ts";

/** The student's agreed items that have a "done when". `lines` are those items after their checks, in the same order. */
export function objectiveLines(
  given: SessionAnswer["actionItems"],
  lines: CheckedLine[],
  sources: Sources,
): CheckedLine[] {
  const agreed = lines.filter(({ item }) => item);
  return given.flatMap(({ text, doneWhen, cites }, at) => {
    const line = lines[at];
    const test = inert(doneWhen ?? "");
    if (!doneWhen || !test || line?.item?.owner !== "student") return [];
    const { evidence } = sources.readCitations(cites);
    const problems = [
      // The report is shared, so it must show the item's flags too.
      ...line.problems.filter((problem) => !isHint(problem)),
      ...checkClaim({ text: doneWhen, evidence, isTask: true }, sources.grounding, "optional"),
      ...checkObjective({ deliverable: text, doneWhen }),
    ];
    const objective = { item: agreed.indexOf(line), doneWhen: test };
    return { text: objectiveText(line.item, test), evidence: line.evidence, problems, objective };
  });
}
