import type { VNode } from "preact";
import type { Notice } from "../../../../shared/base/errors.ts";
import { links } from "../client/links.ts";
import { Icon } from "./icon.tsx";

const STILL_READING =
  "Still reading your students’ sessions, so some are missing here. The first time can take minutes.";

/** What an overview of all students lacks, and why. */
export function ReadWarnings({ warnings }: { warnings: (Notice & { studentId?: string })[] }): VNode | null {
  if (warnings.length === 0) return null;
  return (
    <div class="stack tight" role="status">
      {warnings.map(({ code, message, studentId }) => (
        <div key={message} class="notice warn">
          <Icon name="alert" />
          <p>{code === "partial" ? STILL_READING : message}</p>
          {studentId && (
            <a class="button small" href={links.student(studentId)}>
              Open their page
            </a>
          )}
        </div>
      ))}
    </div>
  );
}
