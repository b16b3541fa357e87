import type { ComponentChildren, VNode } from "preact";
import { clockTime } from "../../../../shared/base/wording.ts";
import type { Claim } from "../client/api.ts";
import { Badge } from "../components/notices.tsx";
import type { Line, Section } from "./sections.ts";
import { Task, TaskCheckbox, type Tick } from "./task.tsx";

export const Quotes = ({ claim }: { claim: Claim }): VNode => (
  <>
    {claim.evidence.map(({ quote, speaker, turn, start, found }) => (
      <figure key={`${turn} ${quote}`} class={found ? "quote" : "quote missing"}>
        <blockquote dir="auto">“{quote}”</blockquote>
        <figcaption>
          {[speaker, start !== undefined && clockTime(start), `turn ${turn}`].filter(Boolean).join(" · ")}
          <span class="quote-status">{found ? "quote found" : "quote not found"}</span>
        </figcaption>
      </figure>
    ))}
  </>
);

export const Reasons = ({ claim }: { claim: Claim }): VNode | null =>
  claim.flagged ? <p class="why">{claim.reasons.map(({ message }) => message).join(" ")}</p> : null;

/** A claim that expands to show its evidence. */
export const ClaimLine = ({ claim, children = claim.text }: { claim: Claim; children?: ComponentChildren }): VNode => (
  <details class="claim">
    <summary>
      <span>
        {children}{" "}
        {claim.flagged && (
          <Badge tone="warn" icon="flag">
            Flagged
          </Badge>
        )}
      </span>
      <span class="quote-mark" aria-hidden="true" />
    </summary>
    <Reasons claim={claim} />
    <Quotes claim={claim} />
  </details>
);

function LineItem({ line, onTick }: { line: Line; onTick?: Tick }): VNode {
  const { text, kind, nested, claim } = line;
  const isTask = kind === "open" || kind === "done";
  const [, minutes, item = text] = /^(\d+ min): (.*)/.exec(text) ?? [];
  const words = isTask ? <Task text={text} /> : item;
  return (
    <li class={`line ${minutes ? "timed" : kind}${nested ? " nested" : ""}`}>
      {isTask && <TaskCheckbox line={line} onTick={onTick} />}
      {minutes && <span class="minutes">{minutes} </span>}
      {claim ? <ClaimLine claim={claim}>{words}</ClaimLine> : <span>{words}</span>}
    </li>
  );
}

type Props = { sections: Section[]; heading: "h2" | "h3"; onTick?: Tick };

export const Sections = ({ sections, heading: Heading, onTick }: Props): VNode => (
  <>
    {sections.map(({ title, lines }, at) => (
      <div key={`${at} ${title}`} class="part">
        {title && <Heading class="part-title">{title}</Heading>}
        <ul>
          {lines.map((line) => (
            <LineItem key={line.at} line={line} onTick={onTick} />
          ))}
        </ul>
      </div>
    ))}
  </>
);
