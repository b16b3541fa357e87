import { isCalendarDate } from "../../../../base/dates.ts";
import { collapseSpace, fold } from "../../../../base/text.ts";
import { toFacts } from "../../../facts.ts";
import { attendanceIn } from "../../../notes/attendance.ts";
import { readRate } from "../../../rate.ts";
import type { SessionContent } from "../../../session.ts";
import { greyText, richText, type Written } from "../write-blocks.ts";
import { detailsTag, escapeTags, readTags } from "./tags.ts";

// A session's details are one callout of labelled lines. One block is read with its page, and changed in one request.

export const BOX_COLOR = "gray_background";
export const DETAILS_ICON = "🧾";
const TITLE = "Session details";

const LABELS = {
  attendance: "Attendance",
  minutes: "Minutes",
  rate: "Rate",
  currency: "Currency",
  payer: "Payer",
  charge: "Charge",
  reportSentAt: "Report sent",
} as const;
type Field = keyof typeof LABELS;
export const DETAIL_FIELDS = Object.keys(LABELS) as Field[];

export type DetailValues = Partial<Pick<SessionContent, Field>>;

/** What the details' tag holds. It is not for the mentor to edit. */
export type Bookkeeping = Pick<SessionContent, "legacy" | "legacyUntil"> & {
  /** The session's `savedBy`, where the grey lines alone would give another. */
  saves: string[];
  /** Runs that grey lines name, and that are not part of the session. */
  replaced: string[];
  /** The minutes in which changes added blocks. See `authorship.ts`. */
  changedAt: number[];
  /** Names the move that last changed the page, so that its repeat is not taken for a stale change. */
  move?: string;
};

export const NO_BOOKKEEPING: Bookkeeping = { saves: [], replaced: [], changedAt: [] };

export type Details = {
  values: DetailValues;
  bookkeeping: Bookkeeping;
  /** The mentor's other lines, which a change keeps. `field` is set if the line is a value that cannot be read. */
  remarks: { text: string; field?: Field }[];
};

export function detailsBlock({ values, bookkeeping, remarks }: Details): Written {
  const stated = DETAIL_FIELDS.filter((field) => values[field] !== undefined);
  const lines = [
    ...stated.map((field) => `${LABELS[field]}: ${String(values[field]).replaceAll("\n", " ")}`),
    ...remarks.filter(({ field }) => !field || !stated.includes(field)).map(({ text }) => text),
  ];
  const rich_text = [
    ...richText(TITLE).map((piece) => ({ ...piece, annotations: { bold: true as const } })),
    ...richText(escapeTags(`\n${lines.join("\n")}\n`)),
    ...greyText(detailsTag(writeBookkeeping(bookkeeping))),
  ];
  return { type: "callout", content: { rich_text, color: BOX_COLOR, icon: { type: "emoji", emoji: DETAILS_ICON } } };
}

/** Of two lines with one label, the later counts. */
export function readDetails(written: string): Details {
  const { text, details = "" } = readTags(written);
  const read: Details = { values: {}, bookkeeping: readBookkeeping(details), remarks: [] };
  for (const line of text.split("\n").filter((each) => each.trim() !== "" && each !== TITLE)) {
    const [, label = "", typed = ""] = /^([^:]*):(.*)$/.exec(line) ?? [];
    const field = DETAIL_FIELDS.find((each) => fold(LABELS[each]) === fold(label));
    if (field && typed.trim() === "") continue;
    const value = field && readValue(field, typed.trim());
    if (field && value !== undefined) Object.assign(read.values, { [field]: value });
    else read.remarks.push({ text: line, field });
  }
  return read;
}

function readValue(field: Field, typed: string): DetailValues[Field] {
  const number = /^-?\d+(\.\d+)?$/.test(typed) ? Number(typed) : undefined;
  switch (field) {
    case "attendance":
      return attendanceIn({ kind: "paragraph", text: `Attendance: ${collapseSpace(typed)}` });
    case "minutes":
      return number ?? toFacts({ sessionMinutes: typed }).sessionMinutes;
    case "charge":
      return number ?? readRate(typed)?.amount;
    case "reportSentAt":
      return isCalendarDate(typed.slice(0, 10)) && !Number.isNaN(Date.parse(typed)) ? typed : undefined;
    default:
      return typed;
  }
}

function writeBookkeeping({ saves, replaced, changedAt, move, legacy, legacyUntil }: Bookkeeping): string {
  const lists = {
    saves,
    replaced,
    changed: changedAt.map((at) => `${new Date(at).toISOString().slice(0, 16)}Z`),
    move: move ? [move] : [],
    legacy: legacy ? ["notes", legacy.wasApproved && "approved", legacy.statesAttendance && "attendance"] : [],
    "legacy-until": legacyUntil ? [legacyUntil] : [],
  };
  return Object.entries(lists)
    .flatMap(([name, list]) => (list.length > 0 ? `${name}=${list.filter(Boolean).join(",")}` : []))
    .join(" ");
}

export function readBookkeeping(written: string): Bookkeeping {
  const words = written.split(" ").map((word) => word.split("="));
  const list = (name: string): string[] => words.find(([each]) => each === name)?.[1]?.split(",") ?? [];
  const legacy = list("legacy");
  return {
    saves: list("saves"),
    replaced: list("replaced"),
    changedAt: list("changed").map(Date.parse).filter(Number.isFinite),
    move: list("move")[0],
    legacy:
      legacy.length > 0
        ? { wasApproved: legacy.includes("approved"), statesAttendance: legacy.includes("attendance") }
        : undefined,
    legacyUntil: list("legacy-until").find(isCalendarDate),
  };
}

/** A page that was saved to twice has two callouts. The later one wins where it states a value. */
export function mergeDetails(all: readonly Details[]): Details {
  const kept = all.map(({ bookkeeping }) => bookkeeping);
  const last = <Name extends keyof Bookkeeping>(name: Name): Bookkeeping[Name] | undefined =>
    kept.findLast((each) => each[name] !== undefined)?.[name];
  return {
    values: Object.assign({}, ...all.map(({ values }) => values)),
    remarks: all.flatMap(({ remarks }) => remarks),
    bookkeeping: {
      saves: kept.flatMap(({ saves }) => saves),
      replaced: kept.flatMap(({ replaced }) => replaced),
      changedAt: [...new Set(kept.flatMap(({ changedAt }) => changedAt))],
      move: last("move"),
      legacy: last("legacy"),
      legacyUntil: last("legacyUntil"),
    },
  };
}

/** What to record so that a page whose grey lines name `marked` is read as saved by `savedBy`. */
export function keysFor(savedBy: string[], marked: string[]): Pick<Bookkeeping, "saves" | "replaced"> {
  if (savedBy.join() === marked.join()) return { saves: [], replaced: [] };
  return { saves: savedBy, replaced: marked.filter((key) => !savedBy.includes(key)) };
}
