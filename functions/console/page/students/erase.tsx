import type { VNode } from "preact";
import { minutesText } from "../../../../shared/base/wording.ts";
import { ApiError } from "../client/api.ts";
import { formatMonth, plural } from "../client/format.ts";
import { useLoad } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { clearStored } from "../client/storage.ts";
import { Dialog } from "../components/dialog.tsx";
import { LoadState } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { removeFormsAbout } from "../forms/unsent-forms.ts";
import { type Erased, eraseStudent, getErasePlan, type StudentView } from "./api.ts";
import { ExportButton } from "./export-button.tsx";
import { TextList } from "./parts.tsx";

/** Nothing is removed before the mentor has been shown what goes. */
export const notShownYet = (): ApiError =>
  new ApiError(400, { code: "not_ready", message: "Wait until you can read what this removes." });

type Props = { student: StudentView; onErased(erased: Erased): void; onClose(): void };

export function EraseDialog({ student: { id, name }, onErased, onClose }: Props): VNode {
  const loaded = useLoad((signal) => getErasePlan(id, signal));
  const plan = loaded.value;
  async function erase(): Promise<void> {
    if (!plan) throw notShownYet();
    const erased = await eraseStudent(id);
    clearStored(id);
    removeFormsAbout(id);
    onErased(erased);
  }
  return (
    <Dialog title={`Erase ${name}?`} confirm="Erase for good" destructive onConfirm={erase} onClose={onClose}>
      <LoadState of={loaded} />
      {plan && (
        <>
          <p>
            This removes their facts, {plural(plan.sessions, "session")} with the notes, reports and items, and{" "}
            {plan.runs === 1 ? "1 draft or brief" : `${plan.runs} drafts and briefs`} with any transcripts. It cannot be
            undone.
          </p>
          <div class="buttons">
            <ExportButton studentId={id} label="Export a copy first" />
          </div>
          <TextList
            title="These hours go too, so bill them first:"
            texts={plan.hours.map(
              ({ month, sessions, minutes }) =>
                `${formatMonth(month, { month: "long", year: "numeric" })}: ${plural(sessions, "session")}${minutes > 0 ? `, ${minutesText(minutes)}` : ""}`,
            )}
          />
        </>
      )}
    </Dialog>
  );
}

export const ErasedScreen = ({ erased }: { erased: Erased }): VNode => (
  <Screen title="Student erased">
    <div class="card panel">
      <p>{erased.student.name}’s record is gone.</p>
      <TextList title="What remains:" texts={erased.remains} />
      <div class="buttons">
        <a class="button" href={links.students}>
          Back to your students
        </a>
      </div>
    </div>
  </Screen>
);
