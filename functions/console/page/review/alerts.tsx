import type { VNode } from "preact";
import { DRAFT_HEADINGS } from "../../../../shared/base/wording.ts";
import type { Run } from "../client/api.ts";
import { plural } from "../client/format.ts";
import { Icon } from "../components/icon.tsx";
import { Quotes, Reasons } from "./lines.tsx";

/** Warnings that automatic approval was refused. Their messages are meant for scripts, so the page has its own. */
const NOT_SAVED_CODES = ["needs_review", "already_saved", "student_exists"];

/** Shown above the draft, with the quotes already expanded so that the mentor cannot miss them. */
export function ConcernsAndFlags({ run: { concerns = [], claims = [] } }: { run: Run }): VNode {
  const flagged = claims.filter((claim) => claim.flagged);
  return (
    <>
      {concerns.length > 0 && (
        <section class="callout private" aria-label="Concerns">
          <header>
            <h2>
              <Icon name="lock" />
              {plural(concerns.length, "concern")}
            </h2>
            <p>Private. Never saved to the notes or put in the report.</p>
          </header>
          {concerns.map((concern) => (
            <div key={concern.text}>
              <p>{concern.text}</p>
              <Reasons claim={concern} />
              <Quotes claim={concern} />
            </div>
          ))}
        </section>
      )}
      {flagged.length > 0 && (
        <section class="callout warn" aria-label="Flags">
          <header>
            <h2>
              <Icon name="flag" />
              {plural(flagged.length, "flag")} to check
            </h2>
            <p>Private. These lines did not pass the checks.</p>
          </header>
          {flagged.map((claim) => (
            <div key={claim.section + claim.text}>
              <p class="part-title">{claim.section}</p>
              <p>{claim.text}</p>
              <Reasons claim={claim} />
              <Quotes claim={claim} />
            </div>
          ))}
        </section>
      )}
    </>
  );
}

export function Warnings({ run: { warnings, approvedAt } }: { run: Run }): VNode | null {
  const messages = warnings.flatMap(({ code, message }) => {
    // A brief says this above its text.
    if (code === "out_of_date") return [];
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
            <span>{message}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
