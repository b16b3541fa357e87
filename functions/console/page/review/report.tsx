import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../client/api.ts";
import { plural } from "../client/format.ts";
import { useStoredState } from "../client/hooks.ts";
import { Icon } from "../components/icon.tsx";
import { Badge } from "../components/notices.tsx";
import { ClaimLine } from "./lines.tsx";

const COPIED_MS = 2000;

export const Report = ({ run }: { run: Run }): VNode => (
  <section class="card panel" aria-label="Report" id="report" tabIndex={-1}>
    <header>
      <h2>Report</h2>
      <Badge tone="good" icon="share">
        The only part to share
      </Badge>
    </header>
    {run.report?.map((answer) => (
      <ReportAnswer key={answer.id} run={run} original={answer} />
    ))}
  </section>
);

/** On a phone the report is below the notes. An anchor link would not work, because the URL's fragment is the route. */
export function SkipToReport(): VNode {
  function skip(): void {
    const report = document.getElementById("report");
    report?.scrollIntoView();
    report?.focus({ preventScroll: true });
  }
  return (
    <button type="button" class="link skip" onClick={skip}>
      Skip to the report
    </button>
  );
}

/** The report goes into the programme's own form, so an edit here changes only what is copied. */
function ReportAnswer({ run, original }: { run: Run; original: NonNullable<Run["report"]>[number] }): VNode {
  const { id, question, limit, flagged } = original;
  const [edit, setEdit] = useStoredState<string>(`${run.id}:answer:${id}`);
  const [isEditing, setEditing] = useState(false);
  const [copying, setCopying] = useState<"copied" | "refused">();
  const shown = useRef<HTMLDivElement>(null);
  const answer = edit ?? original.answer;
  const length = [...answer].length;
  const claims = run.claims?.filter(({ section, evidence }) => section === question && evidence.length > 0) ?? [];

  useEffect(() => {
    if (copying !== "copied") return;
    const timer = setTimeout(() => setCopying(undefined), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copying]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(answer);
      setCopying("copied");
    } catch {
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setCopying("refused");
    }
  }
  return (
    <article class="answer" aria-label={question}>
      <h3>
        {question}{" "}
        {flagged && (
          <Badge tone="warn" icon="flag">
            Check before sending
          </Badge>
        )}
      </h3>
      {isEditing ? (
        <textarea
          aria-label={question}
          rows={5}
          value={answer}
          onInput={({ currentTarget: { value } }) => setEdit(value === original.answer ? undefined : value)}
        />
      ) : (
        <div class="answer-text" ref={shown}>
          {answer.split("\n").map((line, at) => (
            <p key={at}>{line}</p>
          ))}
        </div>
      )}
      <div class="answer-foot">
        <span class={length > limit ? "length over" : "length"}>
          <span class="gauge">
            <span class="gauge-fill" style={{ width: `${(100 * length) / limit}%` }} />
          </span>
          {length} of {limit}
          {length > limit && `, ${length - limit} over`}
          {edit !== undefined && " · edited"}
        </span>
        <button type="button" class="button small quiet" onClick={() => setEditing(!isEditing)}>
          {isEditing ? "Done" : "Edit"}
        </button>
        <button type="button" class="button small" aria-live="polite" onClick={copy}>
          <Icon name={copying === "copied" ? "check" : "copy"} />
          {copying === "copied" ? "Copied" : "Copy"}
        </button>
      </div>
      {copying === "refused" && (
        <p class="why" role="alert">
          The browser refused to copy. Copy the selected text yourself.
        </p>
      )}
      {claims.length > 0 && (
        <details class="more">
          <summary>Evidence for {plural(claims.length, "claim")}</summary>
          {claims.map((claim) => (
            <ClaimLine key={claim.text} claim={claim} />
          ))}
        </details>
      )}
    </article>
  );
}
