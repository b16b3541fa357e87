import { AppError } from "../../base/errors.ts";
import type { Guard } from "../../base/names.ts";
import { plural } from "../../base/text.ts";
import { MINOR_ITEM_HINTS } from "../../checks/levels.ts";
import type { RunRecord } from "../record.ts";

/** Throws if the draft may not be saved without the mentor reading it. */
export function assertNeedsNoReview({ id, output, allow: asked }: RunRecord, allow: readonly Guard[]): void {
  if (asked.includes("concern")) {
    throw new AppError(
      "needs_review",
      `This draft was made with its concerns overruled, so it is never saved unread. Read it and approve ${id}.`,
    );
  }
  if (allow.includes("needs_review")) return;
  const items = output?.sections?.flatMap(({ lines }) => lines.filter(({ item }) => item)) ?? [];
  const doubted = items.filter(({ hints }) => hints?.some(({ code }) => !MINOR_ITEM_HINTS.has(code)));
  const counts: [count: number, noun: string][] = [
    [output?.checks.flagged ?? 0, "flag"],
    [output?.concerns.length ?? 0, "concern"],
    [doubted.length, "doubtful action item"],
  ];
  const found = counts.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : []));
  if (found.length === 0) return;
  throw new AppError(
    "needs_review",
    `The draft has ${found.join(" and ")}, so it was not saved unread. Read it and approve ${id}, or allow needs_review.`,
  );
}
