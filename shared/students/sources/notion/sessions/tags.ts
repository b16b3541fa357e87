import { OWNERS, type Owner } from "../../../notes/lines.ts";
import type { SavedAnswer } from "../../../session.ts";

// A tag is a few grey words in `[#…]` that hold what a block's own text cannot. It is found by its text alone, anywhere
// in the block, so that typing around it or changing its colour does no harm. Tags are a stored format.

/** `unlabelled` says that the words before a colon are part of the text, and do not name the owner. */
const ITEM_FLAGS = ["copy", "legacy", "unlabelled"] as const;

export type ItemTag = { id: string; owner: Owner } & Partial<Record<(typeof ITEM_FLAGS)[number], true>>;

/** Written only where Notion cannot show it: a deep list, a small heading, or a list that does not start at 1. */
export type Layout = { depth?: number; level?: number; start?: number };

export type Tags = Layout & {
  /** The block's text without its tags. */
  text: string;
  item?: ItemTag;
  /** The bookkeeping in the details' tag. */
  details?: string;
  report?: true;
  /** A report's answer is its question, this tag, and then the answer. */
  answer?: SavedAnswer;
};

const WORD_JOINER = "\u2060";
const BODY = [
  String.raw`mentor-desk (?:report|details[^\[\]\n]*)`,
  String.raw`answer=[^\s\[\]]*`,
  String.raw`(?:depth|level|start)=\d+`,
  String.raw`[^\s\[\]]+ (?:${OWNERS.join("|")})(?: (?:${ITEM_FLAGS.join("|")}))*`,
].join("|");
const TAG = new RegExp(String.raw`( ?)\[(${WORD_JOINER}*)#(${BODY})\]`, "g");

/** Puts an invisible character into anything that would be read as a tag. Reading takes it out again. */
export const escapeTags = (text: string): string => text.replace(TAG, `$1[${WORD_JOINER}$2#$3]`);

export const REPORT_TAG = "[#mentor-desk report]";
export const detailsTag = (bookkeeping: string): string => `[#mentor-desk details${bookkeeping && ` ${bookkeeping}`}]`;

/** `[#answer=message;kind=message;not-for-student]`. The id and the kind are encoded, so they hold no `;`. */
export function answerTag({ id, kind, forStudent, unconfirmed }: SavedAnswer): string {
  const marks = [
    kind !== undefined && `kind=${encodeURIComponent(kind)}`,
    forStudent === false && "not-for-student",
    unconfirmed && "unconfirmed",
  ];
  return `[#answer=${[encodeURIComponent(id), ...marks.filter(Boolean)].join(";")}]`;
}

function readAnswerTag(body: string): Omit<SavedAnswer, "question" | "answer"> {
  const [id = "", ...marks] = body.slice("answer=".length).split(";");
  const kind = marks.find((mark) => mark.startsWith("kind="))?.slice("kind=".length);
  return {
    id: decoded(id),
    ...(kind !== undefined && { kind: decoded(kind) }),
    ...(marks.includes("not-for-student") && { forStudent: false }),
    ...(marks.includes("unconfirmed") && { unconfirmed: true }),
  };
}

export const layoutTag = (name: keyof Layout, value: number): string => `[#${name}=${value}]`;
export const itemTag = (tag: ItemTag): string =>
  `[#${[encodeURIComponent(tag.id), tag.owner, ...ITEM_FLAGS.filter((flag) => tag[flag])].join(" ")}]`;

export function readTags(written: string): Tags {
  const tags: Omit<Tags, "text"> = {};
  const text = withoutTags(written, (body, before, after) => {
    const [first = "", second = "", ...rest] = body.split(" ");
    const [name, value = ""] = first.split("=");
    const owner = OWNERS.find((each) => each === second);
    if (owner) {
      const flags = ITEM_FLAGS.filter((flag) => rest.includes(flag)).map((flag) => [flag, true]);
      tags.item ??= { id: decoded(first), owner, ...Object.fromEntries(flags) };
    } else if (second === "report") tags.report = true;
    else if (second) tags.details = rest.join(" ");
    else if (name === "depth" || name === "level" || name === "start") tags[name] = Number(value);
    else {
      const answer = withoutTags(after.replace(/^\n/, ""));
      tags.answer ??= { ...readAnswerTag(body), question: withoutTags(before), answer };
    }
  });
  return { ...tags, text };
}

function withoutTags(written: string, onTag?: (body: string, before: string, after: string) => void): string {
  return written.replace(TAG, (whole: string, space: string, escapes: string, body: string, at: number) => {
    if (escapes) return `${space}[${escapes.slice(1)}#${body}]`;
    onTag?.(body, written.slice(0, at), written.slice(at + whole.length));
    return "";
  });
}

function decoded(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}
