import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { SavedAnswer } from "../../../../shared/students/session.ts";
import { formatInstant } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { Dialog } from "../components/dialog.tsx";
import { Badge, ErrorNotice } from "../components/notices.tsx";
import type { SessionView } from "./api.ts";
import { CopyButton, CopyRefused, useCopy } from "./copy-button.tsx";

type Props = { session: SessionView; setSent(sent: boolean): Promise<void> };

export function SavedReport({ session: { report, reportSentAt }, setSent }: Props): VNode | null {
  const action = useAction();
  const [isUnmarking, setUnmarking] = useState(false);
  if (!report?.length) return null;

  async function unmark(): Promise<void> {
    await setSent(false);
    setUnmarking(false);
  }
  return (
    <section class="card panel" aria-label="Report">
      <header>
        <h2>Report</h2>
        <span role="status">
          {reportSentAt ? (
            <Badge tone="good" icon="check">
              Sent {formatInstant(reportSentAt)}
            </Badge>
          ) : (
            <Badge>Not marked as sent</Badge>
          )}
        </span>
      </header>
      {report.map((answer) => (
        <Answer key={answer.id} saved={answer} />
      ))}
      <ErrorNotice error={action.error} />
      <div class="report-foot">
        <p class="hint">
          {reportSentAt
            ? "This is the report as you sent it. Correcting the notes does not change it."
            : "Once it is in the programme’s form, mark it as sent. It is then kept as it is."}
        </p>
        <button
          type="button"
          class={reportSentAt ? "button small" : "button primary"}
          aria-busy={action.busy}
          onClick={() => (reportSentAt ? setUnmarking(true) : action.run(() => setSent(true)))}
        >
          {reportSentAt ? "Mark as not sent" : "Mark as sent"}
        </button>
      </div>
      {isUnmarking && (
        <Dialog
          title="Mark as not sent?"
          confirm="It was not sent"
          onConfirm={unmark}
          onClose={() => setUnmarking(false)}
        >
          <p>The time of sending is forgotten, and the answers can be corrected again.</p>
        </Dialog>
      )}
    </section>
  );
}

function Answer({ saved: { question, answer, forStudent, unconfirmed } }: { saved: SavedAnswer }): VNode {
  const shown = useRef<HTMLParagraphElement>(null);
  const copying = useCopy(answer, shown);
  return (
    <article class="saved-answer" aria-label={question}>
      <header>
        <h3>
          {question}{" "}
          {forStudent === false && (
            <Badge tone="private" icon="lock">
              Not for the student
            </Badge>
          )}{" "}
          {unconfirmed && (
            <Badge tone="warn" icon="flag">
              Not checked
            </Badge>
          )}
        </h3>
        {answer && <CopyButton copying={copying} />}
      </header>
      <p class={answer ? "as-typed" : "muted"} ref={shown}>
        {answer || "Not answered."}
      </p>
      <CopyRefused copying={copying} />
    </article>
  );
}
