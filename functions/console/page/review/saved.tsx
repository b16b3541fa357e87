import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Run } from "../client/api.ts";
import { formatInstant } from "../client/format.ts";
import { useLoad } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { LoadState } from "../components/notices.tsx";
import { amendSession, getSession, type SessionView } from "../sessions/api.ts";
import { SessionRecap } from "../sessions/recap.tsx";
import { SavedReport } from "../sessions/report.tsx";
import { hasWarning } from "./api.ts";

export const savedSessionOf = (run: Run): string | undefined =>
  hasWarning(run, "session_withdrawn") ? undefined : run.sessionId;

export function SavedNotice({ run, at }: { run: Run; at: string }): VNode {
  const notice = useRef<HTMLDivElement>(null);
  const sessionId = savedSessionOf(run);
  // The Approve button has just been removed, so the focus needs somewhere to go.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) notice.current?.focus();
  }, []);
  return (
    <div class="notice good" role="status" tabIndex={-1} ref={notice}>
      <Icon name="check" />
      <p>
        Saved to your records <span class="timing">{formatInstant(at)}</span>
      </p>
      <div class="buttons">
        {sessionId && (
          <a class="button small" href={links.session(sessionId)}>
            Open the session
          </a>
        )}
        <a class="button small" href={links.form("pre-session", run.student.id)}>
          Get the next brief
        </a>
      </div>
    </div>
  );
}

/** What is left to do after approval: send the report, and the student's recap. Both are the session's, as it is now. */
export function ToSend({ sessionId }: { sessionId: string }): VNode {
  const loaded = useLoad<SessionView>((signal) => getSession(sessionId, signal));
  const session = loaded.value;

  async function setSent(sent: boolean): Promise<void> {
    try {
      loaded.set(await amendSession(sessionId, { sent, revision: session?.revision }));
    } catch (error) {
      loaded.reload();
      throw error;
    }
  }
  return (
    <div class="stack loose" id="report" tabIndex={-1}>
      <LoadState of={loaded} />
      {session && <SavedReport session={session} setSent={setSent} />}
      {session && <SessionRecap sessionId={sessionId} />}
    </div>
  );
}
