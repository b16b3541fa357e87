import type { VNode } from "preact";
import type { EditedAnswer } from "../../../../../shared/runs/edits/report.ts";
import { Badge } from "../../components/notices.tsx";
import type { Editing } from "../edits/editing.ts";
import { Answer } from "./answer.tsx";

type Props = { report: EditedAnswer[]; date: string; editing?: Editing };

export const Report = ({ report, date, editing }: Props): VNode => (
  <section class="card panel" aria-label="Report" id="report" tabIndex={-1}>
    <header>
      <h2>Report</h2>
      <Badge tone="good" icon="share">
        For the programme
      </Badge>
    </header>
    {report.map((answer) => (
      <Answer key={answer.id} answer={answer} date={date} editing={editing} />
    ))}
  </section>
);

/** An anchor link would not work, because the URL's fragment is the route. */
export function jumpTo(id: string): void {
  const target = document.getElementById(id);
  target?.scrollIntoView();
  target?.focus({ preventScroll: true });
}

/** On a phone the report is below the notes. */
export const SkipToReport = (): VNode => (
  <button type="button" class="link skip" onClick={() => jumpTo("report")}>
    Skip to the report
  </button>
);
