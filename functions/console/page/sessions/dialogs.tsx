import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ApiError } from "../client/api.ts";
import { formatSessionTime } from "../client/format.ts";
import { useLoad, useRoster } from "../client/hooks.ts";
import { Dialog } from "../components/dialog.tsx";
import { LoadState } from "../components/notices.tsx";
import { StudentPicker } from "../forms/student-picker.tsx";
import { notShownYet } from "../students/erase.tsx";
import { TextList } from "../students/parts.tsx";
import { getWithdrawalPlan, type SessionDetails, type SessionView } from "./api.ts";

type MoveProps = { session: SessionDetails; move(studentId: string): Promise<void>; onClose(): void };

export function MoveDialog({ session, move, onClose }: MoveProps): VNode {
  const roster = useRoster();
  const [choice, setChoice] = useState<{ studentId?: string; name?: string }>({});
  const others = roster.value && {
    ...roster.value,
    items: roster.value.items.filter(({ id }) => id !== session.studentId),
  };
  async function confirm(): Promise<void> {
    if (!choice.studentId) throw new ApiError(400, { code: "invalid_request", message: "Pick a student." });
    await move(choice.studentId);
  }
  return (
    <Dialog title="Whose session was it?" confirm="Move the session" onConfirm={confirm} onClose={onClose}>
      <p>
        Its notes, report and items go to that student, and it takes their rate and payer. Any of {session.studentName}
        ’s items that it closed are open again.
      </p>
      {others?.items.length === 0 ? (
        <p class="muted">You have no other student. Add them first.</p>
      ) : (
        <StudentPicker roster={{ ...roster, value: others }} choice={choice} change={setChoice} />
      )}
    </Dialog>
  );
}

type WithdrawProps = { session: SessionDetails; withdraw(described: SessionView): Promise<void>; onClose(): void };

/** It withdraws the revision that it described, so nothing goes that the mentor was not told of. */
export function WithdrawDialog({ session, withdraw, onClose }: WithdrawProps): VNode {
  const loaded = useLoad((signal) => getWithdrawalPlan(session.id, signal));
  const plan = loaded.value;
  async function confirm(): Promise<void> {
    if (!plan) throw notShownYet();
    await withdraw(plan.session).catch((error: unknown) => {
      loaded.reload();
      throw error;
    });
  }
  return (
    <Dialog
      title="Withdraw this session?"
      confirm="Withdraw for good"
      destructive
      onConfirm={confirm}
      onClose={onClose}
    >
      <p>
        This removes {session.studentName}’s session of {formatSessionTime(session)} from their record and from your
        hours, with its notes and any report.
      </p>
      <LoadState of={loaded} />
      <TextList title="These open items go with it:" texts={plan?.removed ?? []} />
      <TextList title="These items are open again:" texts={plan?.reopened ?? []} />
    </Dialog>
  );
}
