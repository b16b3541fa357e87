import {
  isDivider,
  isMentorsHeading,
  isNotesHeading,
  isSignOff,
  isSummaryHeading,
  isTasksHeading,
} from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";

// Below the last turn stand a tool's summary or footer, which are left out, or the mentor's own notes, which are kept.

/** `typed`: a conversation with no times, from no tool. `exported`: from a tool that is not known. */
export type Origin = "typed" | "exported" | "known-tool";

/** The lines below the talk that the mentor wrote. */
export function mentorsNotesIn(lines: readonly Line[], origin: Origin): Line[] {
  let inSummary = false;
  return sectionsOf(lines).flatMap((section) => {
    const heading = section[0]?.text ?? "";
    const body = section.filter((line) => !isDivider(line.text) && !isSignOff(line));
    if (isMentorsHeading(heading)) return body;
    // A tool lists its action items under its summary.
    if (isNotesHeading(heading)) inSummary = false;
    else if (isSummaryHeading(heading) && !isTasksHeading(heading)) inSummary = true;
    if (inSummary || origin === "known-tool") return [];
    // A summary or a footer never says "I".
    if (body.some(({ text }) => /\b(?:I|[Mm]y)\b/.test(text))) return body;
    const mayBeFooter = isDivider(heading) && body.length === 1;
    return origin === "typed" && !mayBeFooter ? body : [];
  });
}

function sectionsOf(lines: readonly Line[]): Line[][] {
  const sections: Line[][] = [];
  for (const line of lines) {
    const { text, formatting } = line;
    const opens = formatting === "heading" || isDivider(text) || isSummaryHeading(text) || isMentorsHeading(text);
    const open = sections.at(-1);
    if (open && !opens) open.push(line);
    else sections.push([line]);
  }
  return sections;
}
