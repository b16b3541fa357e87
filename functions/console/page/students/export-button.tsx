import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { download } from "../client/download.ts";
import { useAction } from "../client/hooks.ts";
import { ErrorNotice } from "../components/notices.tsx";
import { exportStudents, type Notice } from "./api.ts";
import { Warnings } from "./parts.tsx";

/** Exports everyone, if `studentId` is left out. */
export function ExportButton({ studentId, label }: { studentId?: string; label: string }): VNode {
  const action = useAction();
  const [warnings, setWarnings] = useState<Notice[]>([]);
  async function save(): Promise<void> {
    const data = await exportStudents(studentId);
    const name = `mentor-desk-${studentId ?? "students"}-${data.exportedAt.slice(0, 10)}.json`;
    download(name, new Blob([JSON.stringify(data, undefined, 2)], { type: "application/json" }));
    setWarnings(data.warnings);
  }
  return (
    <>
      <button type="button" class="button small" aria-busy={action.busy} onClick={() => action.run(save)}>
        {label}
      </button>
      <ErrorNotice error={action.error} />
      <Warnings of={warnings} />
    </>
  );
}
