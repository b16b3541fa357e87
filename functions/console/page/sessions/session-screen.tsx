import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../client/api.ts";
import { formatSessionTime } from "../client/format.ts";
import { useLoad } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { replaceAddress, watchPlace } from "../client/place.ts";
import { clearStored, readStored, writeStored } from "../client/storage.ts";
import { Empty, LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import type { Notice } from "../students/api.ts";
import { Warnings } from "../students/parts.tsx";
import {
  type AmendRequest,
  amendSession,
  type ChangedSession,
  getSession,
  moveSession,
  type SessionView,
  withdrawSession,
} from "./api.ts";
import { correctionKey, Details } from "./details.tsx";
import { MoveDialog, WithdrawDialog } from "./dialogs.tsx";
import { SavedNotes } from "./notes.tsx";
import { SessionRecap } from "./recap.tsx";
import { SavedReport } from "./report.tsx";

const CHANGED_ELSEWHERE = "This session was changed somewhere else, so nothing was done. Check it, then try again.";

export function SessionScreen(props: { id: string }): VNode {
  // In Notion, a session that is moved can get a new id.
  const id = useRef(props.id);
  const loaded = useLoad((signal) => getSession(id.current, signal));
  const [dialog, setDialog] = useState<"move" | "withdraw">();
  const [warnings, setWarnings] = useState<Notice[]>([]);
  const [movedTo, setMovedTo] = useState<string>();
  const [withdrawn, setWithdrawn] = useState<ChangedSession>();
  const session = loaded.value;
  // A change is made far down the screen, and what came of it is said at the top.
  useEffect(() => {
    if (warnings.length > 0 || movedTo) scrollTo(0, 0);
  }, [warnings, movedTo]);

  function showIfChanged(error: unknown): never {
    if (!(error instanceof ApiError) || error.code !== "changed_meanwhile") throw error;
    loaded.reload();
    throw new ApiError(error.status, { code: error.code, message: CHANGED_ELSEWHERE });
  }

  /** The change is saved by now, so a failure to read it back is shown as the screen's, and not as the change's. */
  async function showChanged(changed: ChangedSession): Promise<void> {
    await getSession(changed.id).then(loaded.set, loaded.reload);
    setWarnings(changed.warnings);
  }

  const amend = async (request: AmendRequest): Promise<void> =>
    showChanged(await amendSession(id.current, request).catch(showIfChanged));

  async function move(from: SessionView, studentId: string): Promise<void> {
    const isStillHere = watchPlace();
    const moved = await moveSession(from, studentId).catch(showIfChanged);
    id.current = moved.id;
    if (isStillHere()) replaceAddress(links.session(moved.id));
    writeStored(correctionKey(moved), readStored(correctionKey(from)));
    clearStored(correctionKey(from));
    await showChanged(moved);
    setDialog(undefined);
    setMovedTo(studentId);
  }

  async function withdraw(described: SessionView): Promise<void> {
    setWithdrawn(await withdrawSession(described).catch(showIfChanged));
    clearStored(correctionKey(described));
  }

  if (withdrawn) return <WithdrawnScreen session={withdrawn} />;
  return (
    <Screen title="Session" heading={session && formatSessionTime(session)} wide>
      {loaded.error?.status === 404 ? (
        <Empty icon="alert" title="This session is not here">
          It may have been withdrawn or moved. <a href={links.students}>See your students</a>
        </Empty>
      ) : (
        <LoadState of={loaded} />
      )}
      {session && (
        <>
          <p class="session-of" role="status">
            {movedTo ? "Moved. It is now a session with" : "Session with"}{" "}
            <a href={links.student(session.studentId)}>{session.studentName}</a>
          </p>
          <Warnings of={warnings} />
          <div class="columns">
            <div class="stack loose">
              <Details key={session.studentId} session={session} amend={amend} />
              <SavedNotes session={session} />
            </div>
            <div class="stack loose">
              <SavedReport session={session} setSent={(sent) => amend({ sent, revision: session.revision })} />
              <SessionRecap key={session.studentId + session.revision} sessionId={session.id} />
            </div>
          </div>
          <div class="buttons">
            <button type="button" class="button small" onClick={() => setDialog("move")}>
              Move to another student
            </button>
            <button type="button" class="button small" onClick={() => setDialog("withdraw")}>
              Withdraw
            </button>
          </div>
          {dialog === "move" && (
            <MoveDialog session={session} move={(to) => move(session, to)} onClose={() => setDialog(undefined)} />
          )}
          {dialog === "withdraw" && (
            <WithdrawDialog session={session} withdraw={withdraw} onClose={() => setDialog(undefined)} />
          )}
        </>
      )}
    </Screen>
  );
}

const WithdrawnScreen = ({ session }: { session: ChangedSession }): VNode => (
  <Screen title="Session withdrawn">
    <p>The session of {formatSessionTime(session)} is no longer in the record.</p>
    <Warnings of={session.warnings} />
    <div class="buttons">
      <a class="button" href={links.student(session.studentId)}>
        Back to the student
      </a>
    </div>
  </Screen>
);
