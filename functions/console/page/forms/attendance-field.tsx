import type { VNode } from "preact";
import { ATTENDANCES, type Attendance } from "../../../../shared/base/names.ts";

export const ATTENDANCE_LABELS: Record<Attendance, string> = {
  held: "Held",
  cancelled: "Cancelled",
  "late-cancelled": "Late cancellation",
  "no-show": "No-show",
  rescheduled: "Rescheduled",
};

type Props = { value?: Attendance; onChange(attendance: Attendance): void };

export const AttendanceField = ({ value = "held", onChange }: Props): VNode => (
  <fieldset>
    <legend>Attendance</legend>
    <div class="chips">
      {ATTENDANCES.map((attendance) => (
        <label key={attendance} class="chip">
          <input type="radio" name="attendance" checked={attendance === value} onChange={() => onChange(attendance)} />
          {ATTENDANCE_LABELS[attendance]}
        </label>
      ))}
    </div>
  </fieldset>
);
