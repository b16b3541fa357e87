import type { VNode } from "preact";
import type { DraftEdit } from "../../../../../shared/runs/edits/schema.ts";
import { FACT_LABELS } from "../../../../../shared/students/fact-labels.ts";
import type { FactName } from "../../../../../shared/students/facts.ts";
import { type Item, STATUS_LABELS } from "./task.tsx";

/** The facts that a session can change, each with an example. */
export const FACT_EXAMPLES: Partial<Record<FactName, string>> = {
  currentProject: "Customer churn model",
  deadline: "2027-01-15",
  nextSession: "2027-01-05 16:30",
  meets: "Tuesdays 4:30 PM",
  sessionMinutes: "45 min",
  status: "active, paused or finished",
  path: "Data Science",
};

export const FactPicker = ({ name, onPick }: { name: FactName; onPick(name: FactName): void }): VNode => (
  <label class="field">
    Fact
    <select value={name} onChange={(event) => onPick(event.currentTarget.value as FactName)}>
      {(Object.keys(FACT_EXAMPLES) as FactName[]).map((each) => (
        <option key={each} value={each}>
          {FACT_LABELS[each]}
        </option>
      ))}
    </select>
  </label>
);

type Props = {
  item: Pick<DraftEdit, "owner" | "status">;
  student: string;
  change(fields: DraftEdit): void;
  children: VNode;
};

/** An action item's owner, due date and status. The child is the date's field. */
export function ItemFields({ item, student, change, children: dueField }: Props): VNode {
  const owners: [Item["owner"], string][] = [
    ["student", student],
    ["mentor", "Me"],
    ["unclear", "Unclear"],
  ];
  return (
    <>
      <fieldset>
        <legend>Who does it</legend>
        <div class="segments wrapping">
          {owners.map(([owner, label]) => (
            <label key={owner}>
              <input type="radio" name="owner" checked={item.owner === owner} onChange={() => change({ owner })} />
              {label}
            </label>
          ))}
        </div>
      </fieldset>
      <div class="line-fields">
        {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is passed in */}
        <label class="field">
          Due
          {dueField}
        </label>
        <label class="field">
          Status
          <select
            value={item.status}
            onChange={(event) => change({ status: event.currentTarget.value as Item["status"] })}
          >
            {Object.entries(STATUS_LABELS).map(([status, label]) => (
              <option key={status} value={status}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </div>
    </>
  );
}
