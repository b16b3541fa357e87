import type { VNode } from "preact";
import { minutesText } from "../../../../shared/base/wording.ts";
import { formatSessionTime } from "../client/format.ts";
import { links } from "../client/links.ts";
import { usePlaceState } from "../client/place.ts";
import { Badge, Empty } from "../components/notices.tsx";
import { Row } from "../components/row.tsx";
import { ATTENDANCE_LABELS } from "../forms/attendance-field.tsx";
import type { StudentPage } from "./api.ts";

const SESSIONS_SHOWN = 8;

export function SessionList({ student: { sessions } }: { student: StudentPage }): VNode {
  const [showsAll, setShowsAll] = usePlaceState("all sessions", false);
  if (sessions.length === 0) {
    return (
      <Empty icon="file" title="No sessions yet">
        A session is listed here once you have written it up and approved the notes.
      </Empty>
    );
  }
  return (
    <section class="session-list" aria-label="Sessions">
      <h2 class="list-title">Sessions</h2>
      <ul class="card rows">
        {(showsAll ? sessions : sessions.slice(0, SESSIONS_SHOWN)).map((session) => {
          const { id, attendance, minutes, percent, reportSentAt } = session;
          const isHeld = attendance === "held";
          const details = [
            minutes && minutesText(minutes),
            isHeld && percent !== undefined && `${percent}%`,
            reportSentAt && "Report sent",
          ];
          return (
            <Row
              key={id}
              href={links.session(id)}
              title={formatSessionTime(session)}
              detail={details.filter(Boolean).join(" · ")}
            >
              {!isHeld && (
                <Badge tone={attendance === "rescheduled" ? "plain" : "warn"}>{ATTENDANCE_LABELS[attendance]}</Badge>
              )}
            </Row>
          );
        })}
      </ul>
      {sessions.length > SESSIONS_SHOWN && (
        <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer sessions" : `Show all ${sessions.length} sessions`}
        </button>
      )}
    </section>
  );
}
