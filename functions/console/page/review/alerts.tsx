import type { VNode } from "preact";
import { DRAFT_HEADINGS } from "../../../../shared/base/wording.ts";
import type { Flag } from "../../../../shared/runs/edits/edited-draft.ts";
import type { DraftEdit } from "../../../../shared/runs/edits/schema.ts";
import type { Run } from "../client/api.ts";
import { plural } from "../client/format.ts";
import { Icon } from "../components/icon.tsx";
import { type Editing, focusSoon } from "./edits/editing.ts";
import { Quotes, Reasons } from "./evidence.tsx";
import { LineWords } from "./notes/task.tsx";
import { jumpTo } from "./report/report.tsx";

/** Warnings that automatic approval was refused. Their messages are meant for scripts, so the page has its own. */
const NOT_SAVED_CODES = ["needs_review", "already_saved", "student_exists"];

/** The box of concerns says these in its own words. */
const CONCERN_CODES = ["withheld", "concern_overruled"];

type FlagsProps = { flags: Flag[]; date: string; editing?: Editing };

/** Shown above the draft, with the quotes already open. */
export function Flags({ flags, date, editing }: FlagsProps): VNode | null {
  if (flags.length === 0) return null;
  return (
    <section class="callout warn" aria-label="Flags" id="flags" tabIndex={-1}>
      <header>
        <h2>
          <Icon name="flag" />
          {plural(flags.length, "flag")} to check
        </h2>
        <p>Private. These lines did not pass the checks.</p>
      </header>
      {flags.map((flag) => (
        <div key={flag.title + flag.line.id}>
          <p class="part-title">{flag.title}</p>
          <p>
            <LineWords line={flag.line} date={date} />
          </p>
          <Reasons of={flag.line} />
          <Quotes evidence={flag.line.evidence} />
          {editing && <FlagChoices flag={flag} editing={editing} />}
        </div>
      ))}
    </section>
  );
}

function FlagChoices({ flag: { line, section, answer }, editing }: { flag: Flag; editing: Editing }): VNode | null {
  if (answer) {
    return (
      <div class="buttons">
        <button type="button" class="button small" onClick={() => jumpTo(`answer-${answer}`)}>
          Go to the answer
        </button>
      </div>
    );
  }
  if (!section?.saved || !editing.canEditLines) return null;
  const settle = (fields: DraftEdit): void => {
    if (!editing.edit()) return;
    editing.changeLine(line, section.id, fields);
    focusSoon("flags", "notes");
  };
  return (
    <div class="buttons">
      <button type="button" class="button small" onClick={() => editing.edit({ line: line.id, section: section.id })}>
        Correct it
      </button>
      <button type="button" class="button small" onClick={() => settle({ confirm: true })}>
        It is right
      </button>
      <button type="button" class="button small quiet" onClick={() => settle({ remove: true })}>
        Remove it
      </button>
    </div>
  );
}

export function Warnings({ run: { warnings, approvedAt, leftOut } }: { run: Run }): VNode | null {
  const messages = warnings.flatMap(({ code, message }) => {
    // A brief says this above its text.
    if (code === "out_of_date") return [];
    if (CONCERN_CODES.includes(code) || (code === "redrafted" && leftOut)) return [];
    if (!NOT_SAVED_CODES.includes(code)) return message;
    return approvedAt ? [] : "These notes were not saved automatically. Review them first.";
  });
  if (messages.length === 0) return null;
  return (
    <section class="worth-knowing" aria-label={DRAFT_HEADINGS.warnings}>
      <h2 class="part-title">{DRAFT_HEADINGS.warnings}</h2>
      <ul>
        {messages.map((message) => (
          <li key={message} class="line bullet">
            <div class="line-text">{message}</div>
          </li>
        ))}
      </ul>
    </section>
  );
}
