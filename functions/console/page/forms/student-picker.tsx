import type { ComponentChildren, VNode } from "preact";
import type { Roster, Student } from "../client/api.ts";
import type { Loaded } from "../client/hooks.ts";
import { LoadState } from "../components/notices.tsx";
import { StudentSearch } from "../components/student-search.tsx";

export type Choice = { studentId?: string; name?: string };
/** `children` says what to do when nobody matches. */
type Props = { roster: Loaded<Roster>; choice: Choice; change(choice: Choice): void; children?: ComponentChildren };

const withoutAccents = new Intl.Collator("en", { sensitivity: "base" });

const wordsOf = (text: string): string[] =>
  text
    .normalize()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

export const matchesName = (name: string, query: string): boolean =>
  wordsOf(query).every((start) =>
    wordsOf(name).some((word) => withoutAccents.compare(word.slice(0, start.length), start) === 0),
  );

/** Students with the same name are told apart by the end of their ID. */
export const labelOf = ({ id, name }: Student, among: readonly Student[]): string =>
  among.some((other) => other.name === name && other.id !== id) ? `${name} (${id.slice(-4)})` : name;

/** A name that is typed but not picked is sent as it is. The server refuses it if it is ambiguous. */
export function StudentPicker({ roster, choice: { studentId, name = "" }, change, children }: Props): VNode {
  const students = roster.value?.items ?? [];
  const matching = (query: string): Student[] => students.filter((student) => matchesName(student.name, query));
  const shown = matching(name).sort((a, b) => a.name.localeCompare(b.name));
  const picked = students.find(({ id }) => id === studentId);

  function search(query: string): void {
    const [only, another] = matching(query);
    change({ name: query, studentId: query.trim() && !another ? only?.id : undefined });
  }
  return (
    <fieldset class="stack tight">
      <legend>Student{picked && <span class="picked"> · {labelOf(picked, students)}</span>}</legend>
      <StudentSearch placeholder="Search by name" value={name} onSearch={search} />
      <LoadState of={roster} />
      <div class="chips">
        {shown.map((student) => (
          <label key={student.id} class="chip">
            <input
              type="radio"
              name="student"
              checked={student.id === studentId}
              onChange={() => change({ name, studentId: student.id })}
            />
            {labelOf(student, students)}
          </label>
        ))}
      </div>
      {roster.value && shown.length === 0 && (
        <p class="hint" role="status">
          {students.length > 0 ? "No student matches." : "You have no students yet."} {children}
        </p>
      )}
    </fieldset>
  );
}
