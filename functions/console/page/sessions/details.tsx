import type { VNode } from "preact";
import { amountText } from "../../../../shared/base/money.ts";
import { minutesText } from "../../../../shared/base/wording.ts";
import { ATTENDANCE_LABELS } from "../forms/attendance-field.tsx";
import { FactList } from "../students/parts.tsx";
import { RecordForm, type Values } from "../students/record-form.tsx";
import { useEditing } from "../students/use-editing.ts";
import { type AmendRequest, getSession, type SessionDetails } from "./api.ts";
import { amendmentOf, sessionFields, versionOfSession } from "./session-fields.ts";

/** It starts with the student's ID, so that erasing the student clears it. */
export const correctionKey = ({ studentId, id }: { studentId: string; id: string }): string => `${studentId}:${id}`;

type Props = { session: SessionDetails; amend(request: AmendRequest): Promise<void> };

export function Details({ session, amend }: Props): VNode {
  const { attendance, minutes, rate, charge, currency = "", payer } = session;
  const { isOpen, setOpen, opener } = useEditing(correctionKey(session));

  async function save(typed: Values, { revision }: { revision?: string }): Promise<void> {
    await amend({ ...amendmentOf(session, typed), revision });
    setOpen(false);
  }
  return (
    <section class="card panel" aria-label="Details">
      <header>
        <h2>{isOpen ? "Correct this session" : "Details"}</h2>
        {!isOpen && (
          <button type="button" class="button small" ref={opener} onClick={() => setOpen(true)}>
            Correct
          </button>
        )}
      </header>
      {isOpen ? (
        <RecordForm
          storageKey={correctionKey(session)}
          fields={sessionFields(session)}
          current={versionOfSession(session)}
          submit="Save"
          save={save}
          reread={async () => versionOfSession(await getSession(session.id))}
          onClose={() => setOpen(false)}
        />
      ) : (
        <FactList
          facts={[
            ["Attendance", ATTENDANCE_LABELS[attendance]],
            ["Length", minutesText(minutes)],
            ["Rate", rate],
            ["Charge", charge === undefined ? undefined : `${amountText(charge, currency)} ${currency}`],
            ["Payer", payer],
          ]}
        />
      )}
    </section>
  );
}
