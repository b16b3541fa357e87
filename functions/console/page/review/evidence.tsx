import { createContext, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clockTime } from "../../../../shared/base/wording.ts";
import type { Claim } from "../client/api.ts";
import { useLoad } from "../client/hooks.ts";
import { LoadState } from "../components/notices.tsx";
import { getTurns } from "./api.ts";

type Evidence = Claim["evidence"][number];

/** The id of the run whose transcript can be read, until approval removes it. */
export const TranscriptOf = createContext<string | undefined>(undefined);

const FIRST_AROUND = 2;
const MORE_AROUND = 8;
const MOST_AROUND = 50;

export const Quotes = ({ evidence }: { evidence: Evidence[] }): VNode => (
  <>
    {evidence.map((each) => (
      <Quote key={`${each.turn} ${each.sentence} ${each.quote}`} evidence={each} />
    ))}
  </>
);

/** The check's own message for a missing answer names the question by its id, which only a model needs. */
export const reasonsText = (reasons: Claim["reasons"]): string =>
  reasons.map(({ code, message }) => (code === "unanswered" ? "The draft left this for you." : message)).join(" ");

export const Reasons = ({ of }: { of: Pick<Claim, "flagged" | "reasons" | "hints"> }): VNode => (
  <>
    {of.flagged && <p class="why">{reasonsText(of.reasons)}</p>}
    {of.hints?.map(({ message }) => (
      <p key={message} class="hint">
        {message}
      </p>
    ))}
  </>
);

const placeOf = ({ speaker, start, turn }: Pick<Evidence, "speaker" | "start" | "turn">): string =>
  turn === 0
    ? "Your instructions"
    : [speaker, start !== undefined && clockTime(start), `turn ${turn}`].filter(Boolean).join(" · ");

function Quote({ evidence }: { evidence: Evidence }): VNode {
  const { quote, turn, found } = evidence;
  const runId = useContext(TranscriptOf);
  const [isOpen, setOpen] = useState(false);
  return (
    <figure class={found ? "quote" : "quote missing"}>
      {isOpen && runId ? <Talk runId={runId} evidence={evidence} /> : <blockquote dir="auto">“{quote}”</blockquote>}
      <figcaption>
        <span>
          {placeOf(evidence)}
          {!found && <span class="quote-status">quote not found</span>}
        </span>
        {runId && turn > 0 && (
          <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? "Hide the talk" : "Show the talk around it"}
          </button>
        )}
      </figcaption>
    </figure>
  );
}

function Talk({ runId, evidence: { turn, quote } }: { runId: string; evidence: Evidence }): VNode {
  const around = useRef(FIRST_AROUND);
  const talk = useLoad((signal) => getTurns(runId, turn, around.current, signal));
  const box = useRef<HTMLQuoteElement>(null);
  const { items = [], total = 0 } = talk.value ?? {};
  // Only the box scrolls, so that the page stays where it is.
  useLayoutEffect(() => {
    const quoted = box.current?.querySelector<HTMLElement>("mark") ?? box.current?.querySelector<HTMLElement>(".cited");
    if (box.current && quoted) box.current.scrollTop = quoted.offsetTop - box.current.clientHeight / 3;
  }, [items.length]);

  function showMore(): void {
    around.current += MORE_AROUND;
    talk.reload();
  }
  if (!talk.value) return <LoadState of={talk} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <blockquote class="talk" ref={box} tabIndex={0}>
      {items.map((each) => {
        const at = each.turn === turn ? each.text.indexOf(quote) : -1;
        return (
          <p key={each.turn} class={each.turn === turn ? "cited" : undefined} dir="auto">
            <span class="timing">{placeOf(each)}</span>
            {at < 0 ? each.text : each.text.slice(0, at)}
            {at >= 0 && <mark>{quote}</mark>}
            {at >= 0 && each.text.slice(at + quote.length)}
          </p>
        );
      })}
      {items.length < total && around.current < MOST_AROUND && (
        <button type="button" class="link" onClick={showMore}>
          Show more
        </button>
      )}
      <LoadState of={talk} />
    </blockquote>
  );
}
