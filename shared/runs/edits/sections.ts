import type { Notice } from "../../base/errors.ts";
import type { LEVELS } from "../../checks/levels.ts";
import type { DraftLine, DraftSection } from "../../drafting/render/draft-schema.ts";
import { factLine } from "../../students/fact-labels.ts";
import type { Owner } from "../../students/notes/lines.ts";
import type { DraftEdit } from "./schema.ts";

export const ACTION_ITEMS = "action-items";
/** The sections whose lines set the student's facts. */
export const FACT_SECTIONS = ["changes-to-the-record", "profile"];

export type EditedLine = DraftLine & {
  change?: "added" | "changed" | "removed";
  /** The line before its edit. */
  drafted?: DraftLine;
};
export type EditedSection = Omit<DraftSection, "lines"> & { lines: EditedLine[] };

/** Who the student and the mentor are, for an item that is added or reassigned. */
export type Names = { student: string; mentor?: string };

const OWN_NOTES: DraftSection[] = [
  { id: ACTION_ITEMS, title: "Action items", saved: true, lines: [] },
  { id: "topics", title: "Topics", saved: true, lines: [] },
  { id: "private-observations", title: "Private observations", saved: true, lines: [] },
];

/** A session that was not held, or whose notes were withheld, gets empty sections for the mentor's own lines. */
export const withOwnNotes = (sections: readonly DraftSection[]): DraftSection[] =>
  sections.some(({ saved }) => saved) ? [...sections] : [...OWN_NOTES, ...sections];

/** The draft with its edits, which are one for each line. A removed line is still there, marked, so it can be put back. */
export function editSections(
  sections: readonly DraftSection[],
  edits: readonly DraftEdit[],
  names: Names,
): EditedSection[] {
  const labels = ownerLabels(sections, names);
  const byLine = new Map(edits.map((edit) => [edit.line, edit]));
  return sections.map((section) => ({
    ...section,
    lines: [
      ...section.lines.map((line) => editLine(line, byLine.get(line.id), labels)),
      ...edits.filter((edit) => edit.section === section.id).map((edit) => addLine(edit, labels)),
    ],
  }));
}

/** The mentor is named as the draft already names them, which may be by their label in the transcript. */
export function ownerLabels(sections: readonly DraftSection[], names: Names): Record<Owner, string> {
  const mentors = sections.flatMap(({ lines }) => lines).find(({ item }) => item?.owner === "mentor" && !item.copy);
  const mentor = mentors?.item?.ownerLabel ?? names.mentor ?? "Mentor";
  return { student: names.student, mentor, unclear: "Owner unclear" };
}

/** Whether an edit changed what a line says. Ticking a new item does not, but ticking an earlier one decides its fate. */
export function isCorrected({ text, item }: DraftLine, drafted: DraftLine): boolean {
  if (!item || !drafted.item) return text !== drafted.text;
  const before = drafted.item;
  const isOtherTask = item.text !== before.text || item.owner !== before.owner || item.due !== before.due;
  return isOtherTask || (item.copy === true && item.status !== before.status);
}

function editLine(drafted: DraftLine, edit: DraftEdit | undefined, labels: Record<Owner, string>): EditedLine {
  if (!edit) return drafted;
  if (edit.remove) return { ...drafted, ...UNMARKED, change: "removed", drafted };
  const line = withFields(drafted, edit, labels);
  const corrected = isCorrected(line, drafted);
  if (!corrected && !edit.confirm) return { ...line, drafted };
  const hasSameWords = !edit.confirm && line.item !== undefined && line.item.text === drafted.item?.text;
  const reasons = hasSameWords ? line.reasons.filter(isAboutPrivacy) : [];
  return {
    ...line,
    ...UNMARKED,
    reasons,
    flagged: reasons.length > 0,
    ...(corrected && { change: "changed" }),
    drafted,
  };
}

const PRIVACY_CODES: (keyof typeof LEVELS)[] = ["other_student", "concern_echoed", "private_in_report"];

/** Such a flag is about the words themselves, so another date or owner does not settle it. */
export const isAboutPrivacy = ({ code }: Notice): boolean => PRIVACY_CODES.some((each) => each === code);

const UNMARKED = { flagged: false, reasons: [], hints: undefined };

/** A new item gets its own id when it is saved. */
export const blankLine = (id: string, section: string | undefined): DraftLine => ({
  id,
  text: "",
  evidence: [],
  ...UNMARKED,
  ...(section === ACTION_ITEMS && { item: { id: "", text: "", owner: "unclear", status: "open" } }),
});

const addLine = (edit: DraftEdit, labels: Record<Owner, string>): EditedLine => ({
  ...withFields(blankLine(edit.id ?? "", edit.section), edit, labels),
  change: "added",
});

function withFields(line: DraftLine, edit: DraftEdit, labels: Record<Owner, string>): DraftLine {
  const { item } = line;
  if (item) {
    const { text = item.text, owner = item.owner, due = item.due, status = item.status } = edit;
    const ownerLabel = edit.owner && (owner !== item.owner || !item.ownerLabel) ? labels[owner] : item.ownerLabel;
    return { ...line, item: { ...item, text, owner, ownerLabel, due: due ?? undefined, status } };
  }
  if (edit.fact) return { ...line, text: factLine(edit.fact.name, edit.fact.value), fact: edit.fact };
  if (edit.text === undefined || edit.text === line.text) return line;
  return { ...line, text: edit.text, fact: undefined, milestone: undefined };
}
