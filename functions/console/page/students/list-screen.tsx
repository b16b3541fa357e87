import type { VNode } from "preact";
import { formatDay, formatSessionTime, plural } from "../client/format.ts";
import { useRoster } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { isPartial, useWholeAnswer } from "../client/partial.ts";
import { usePlaceState } from "../client/place.ts";
import { Badge, Empty, LoadState } from "../components/notices.tsx";
import { Row } from "../components/row.tsx";
import { Screen } from "../components/screen.tsx";
import { StudentSearch } from "../components/student-search.tsx";
import { labelOf, matchesName } from "../forms/student-picker.tsx";
import { getAttention, lastingWarnings, type StudentStanding } from "./api.ts";
import { ExportButton } from "./export-button.tsx";
import { STATUS_LABELS } from "./fact-fields.ts";
import { Warnings } from "./parts.tsx";

/** The roster shows at once. Who needs attention follows, since Notion can take minutes to tell that the first time. */
export function StudentsScreen(): VNode {
  const roster = useRoster();
  const standings = useWholeAnswer(getAttention);
  const isChecking = !standings.error && (!standings.value || isPartial(standings.value));
  const [query, setQuery] = usePlaceState("search", "");
  const read = new Map(standings.value?.items.map((student) => [student.id, student]));
  const students = (roster.value?.items ?? [])
    .map((student): StudentStanding => read.get(student.id) ?? { ...student, attention: [] })
    .sort((a, b) => a.name.localeCompare(b.name));
  const shown = students.filter((student) => matchesName(searchedText(student), query));
  const inGroup = (group: Group): StudentStanding[] => shown.filter((student) => groupOf(student) === group);

  return (
    <Screen title="Students" above={students.length > 0 ? plural(students.length, "student") : undefined}>
      <LoadState of={roster} />
      {roster.value && students.length === 0 && (
        <Empty icon="person" title="Start by adding your students">
          Add one by name, or import your whole list from a spreadsheet. Then you can get a brief before each session,
          and write it up afterwards.
        </Empty>
      )}
      <div class="buttons fill">
        <a class={students.length > 0 ? "button" : "button primary"} href={links.addStudent}>
          Add a student
        </a>
        <a class="button" href={links.importStudents}>
          Import a file
        </a>
      </div>
      {students.length > 0 && (
        <>
          <StudentSearch placeholder="Search by name, path or payer" value={query} onSearch={setQuery} />
          {standings.error && !roster.error && <LoadState of={standings} />}
          <Warnings of={lastingWarnings(standings.value?.warnings ?? [])} />
          <p class="hint list-status" role="status">
            {shown.length === 0 && "No student matches. "}
            {isChecking && `Checking who needs attention: ${read.size} of ${students.length} done…`}
          </p>
          {GROUPS.map((group) => (
            <StudentList key={group} title={group} students={inGroup(group)} among={students} />
          ))}
          <div class="buttons">
            <ExportButton label="Export everyone" />
          </div>
        </>
      )}
    </Screen>
  );
}

const GROUPS = ["Needs attention", "Active", "Paused or finished"] as const;
type Group = (typeof GROUPS)[number];

function groupOf({ attention, status = "active" }: StudentStanding): Group {
  if (attention.length > 0) return "Needs attention";
  return status === "active" ? "Active" : "Paused or finished";
}

/** The student's own page says how to mend these. */
const SHORT_REASONS: Record<string, string | undefined> = {
  unreadable_meets: "Their slot cannot be read.",
  slot_needs_date: "Their slot does not say which weeks.",
  unreadable_next_session: "Their next session cannot be read.",
};

const searchedText = ({ name, aliases = [], path, currentProject, payer, email }: StudentStanding): string =>
  [name, ...aliases, path, currentProject, payer, email].join(" ");

function detailOf({ path, next, lastMet, meets }: StudentStanding): string {
  const when = next ? `Next: ${formatSessionTime(next)}` : lastMet ? `Last met ${formatDay(lastMet)}` : meets;
  return [path, when].filter(Boolean).join(" · ");
}

type ListProps = { title: string; students: StudentStanding[]; among: StudentStanding[] };

function StudentList({ title, students, among }: ListProps): VNode | null {
  if (students.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 class="list-title">{title}</h2>
      <ul class="card rows student-rows">
        {students.map((student) => (
          <Row
            key={student.id}
            href={links.student(student.id)}
            title={labelOf(student, among)}
            detail={detailOf(student)}
            reason={student.attention.map(({ code, message }) => SHORT_REASONS[code] ?? message).join("\n")}
          >
            {student.status && student.status !== "active" && <Badge>{STATUS_LABELS[student.status]}</Badge>}
          </Row>
        ))}
      </ul>
    </section>
  );
}
