import type { VNode } from "preact";
import { useRoster } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { Screen } from "../components/screen.tsx";
import { addStudent } from "./api.ts";
import { factFields } from "./fact-fields.ts";
import { RecordForm, type Values } from "./record-form.tsx";

export function AddStudentScreen(): VNode {
  const roster = useRoster();
  async function add(typed: Values, options: object): Promise<void> {
    const isStillHere = watchPlace();
    const { id } = await addStudent({ ...typed, ...options });
    if (isStillHere()) location.replace(links.student(id));
  }
  return (
    <Screen title="Add a student">
      <p class="muted">
        Only the name is needed. If you have notes of a first session,{" "}
        <a href={links.form("new-student")}>draft the profile from those</a>.
      </p>
      <div class="card">
        <RecordForm
          storageKey="add-student"
          fields={factFields(roster.value)}
          current={{ values: { status: "active" } }}
          submit="Add the student"
          save={add}
          onClose={() => go(links.students)}
        />
      </div>
    </Screen>
  );
}
