import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { useLoad } from "../client/hooks.ts";
import { Icon } from "../components/icon.tsx";
import { Badge, LoadState } from "../components/notices.tsx";
import { getRecap, type Recap } from "./api.ts";
import { CopyButton, CopyRefused, useCopy } from "./copy-button.tsx";

/** Loads a saved session's recap. Give it a new `key` when the session changes. */
export function SessionRecap({ sessionId }: { sessionId: string }): VNode {
  const recap = useLoad((signal) => getRecap(sessionId, signal));
  return (
    <section class="card panel" aria-label="Recap for the student">
      <header>
        <h2>Recap for the student</h2>
        <Badge tone="good" icon="share">
          Made to share
        </Badge>
      </header>
      <LoadState of={recap} />
      {recap.value && <RecapText recap={recap.value} />}
    </section>
  );
}

function RecapText({ recap: { to, text, mailto, mailtoHasText, warnings } }: { recap: Recap }): VNode {
  const shown = useRef<HTMLParagraphElement>(null);
  const copying = useCopy(text, shown);
  return (
    <>
      <p class="recap-text" ref={shown}>
        {text}
      </p>
      {warnings.map(({ message }) => (
        <p key={message} class="why">
          {message}
        </p>
      ))}
      <div class="buttons">
        <CopyButton copying={copying} />
        <a class="button small" href={mailto} onClick={mailtoHasText ? undefined : copying.copy}>
          <Icon name="share" />
          Open in mail
        </a>
      </div>
      <CopyRefused copying={copying} />
      <p class="hint">
        {to ? `The mail is addressed to ${to}.` : "You will need to type the student’s address."}
        {!mailtoHasText && " This recap is too long for a mail link, so “Open in mail” copies it for you to paste in."}
      </p>
    </>
  );
}
