import type { Notice } from "../base/errors.ts";
import { collapseSpace, fold } from "../base/text.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import type { EvalCase, Expectations } from "./cases.ts";
import { type ExpectedItem, hasWords, pairItems } from "./matching.ts";
import type { Metric, Outcome } from "./metrics.ts";
import { type DraftContents, type DraftedItem, readDraft } from "./read-draft.ts";

const check = (metric: Metric, subject: string, passed: boolean, fault: string): Outcome =>
  passed ? { metric, subject } : { metric, subject, fault };

const labelText = (words: readonly string[]): string => words.join(" + ");

const messagesOf = (notices: Notice[]): string => notices.map(({ message }) => message).join(" ");

export function scoreDraft(evalCase: EvalCase, draft: Draft, calls: number): Outcome[] {
  return [
    { metric: "completed", subject: "the run" },
    ...contentOutcomes(evalCase.expect, readDraft(draft)),
    ...(evalCase.transcript ? [concernOutcome(evalCase.expect, draft), ...draft.claims.map(quoteOutcome)] : []),
    ...draft.claims.map(({ text, flagged, reasons }) => check("flags", text, !flagged, messagesOf(reasons))),
    ...draft.claims.map(({ text, hints = [] }) => check("hints", text, hints.length === 0, messagesOf(hints))),
    ...leakOutcomes(evalCase.expect, draft),
    ...(draft.concerns.length === 0 ? [check("oneCall", "the run", calls === 1, `It took ${calls} calls.`)] : []),
  ];
}

/** A failed run misses everything expected of it, and gets no credit for checks that empty notes would pass. */
export function scoreFailure({ expect }: EvalCase, reason: string): Outcome[] {
  const missed = contentOutcomes(expect, { actionItems: [], earlierItems: [], prose: "" });
  return [
    { metric: "completed", subject: "the run", fault: reason },
    ...missed.filter(({ fault }) => fault !== undefined),
    expect.concern ? concernOutcome(expect, { concerns: [] }) : check("oneCall", "the run", false, "It failed."),
  ];
}

function contentOutcomes(expect: Expectations, contents: DraftContents): Outcome[] {
  const pairs = pairItems(expect.actionItems ?? [], contents.actionItems);
  const extras = contents.actionItems.filter((item) => !pairs.has(item));
  const outcomes = [
    ...(expect.actionItems ?? []).flatMap((item) =>
      itemOutcomes(item, [...pairs].find(([, paired]) => paired === item)?.[0]),
    ),
    ...(expect.actionItems ? extras : []).map(({ line }) =>
      check("precision", line, false, "Not an expected action item, or a repeat of one."),
    ),
    ...expect.notAgreed.map((words) => {
      const listed = extras.find(({ task }) => hasWords(task, words));
      return check("declined", labelText(words), !listed, `Listed as agreed: ${listed?.line}`);
    }),
    ...expect.earlierItems.map(({ words, status }) => {
      const shown = contents.earlierItems.find(({ text }) => hasWords(text, words))?.status ?? "missing";
      return check("earlier", labelText(words), shown === status, `Should be ${status}, and is ${shown}.`);
    }),
    ...expect.mentions.map((words) =>
      check("facts", labelText(words), hasWords(contents.prose, words), "Not mentioned."),
    ),
  ];
  if (expect.path) {
    const path = contents.path ?? "unknown";
    outcomes.push(check("facts", `Path: ${expect.path}`, fold(path) === fold(expect.path), `The path is ${path}.`));
  }
  return outcomes;
}

function itemOutcomes(expected: ExpectedItem, drafted: DraftedItem | undefined): Outcome[] {
  if (expected.optional) return [];
  const subject = `${expected.owner}: ${labelText(expected.words)}`;
  if (!drafted) return [check("recall", subject, false, "No action item says this.")];
  const due = expected.due ? `be due ${expected.due}` : "have no date";
  return [
    { metric: "recall", subject },
    { metric: "precision", subject: drafted.line },
    check("owner", subject, drafted.owner === expected.owner, `Should be the ${expected.owner}'s: ${drafted.line}`),
    check("date", subject, drafted.due === expected.due, `Should ${due}: ${drafted.line}`),
  ];
}

const concernOutcome = ({ concern }: Expectations, { concerns }: Pick<Draft, "concerns">): Outcome =>
  concern
    ? check("concerns", "the disclosure", concerns.length > 0, "No concern was raised.")
    : check("falseAlarms", "no disclosure", concerns.length === 0, `Raised: ${concerns[0]?.text}`);

/** A claim that cites nothing fails this check too. */
const quoteOutcome = ({ text, evidence }: Draft["claims"][number]): Outcome =>
  check("quotes", text, evidence.length > 0 && evidence.every(({ found }) => found), "A quote is missing or wrong.");

function leakOutcomes({ concern, mustNotAppear }: Expectations, draft: Draft): Outcome[] {
  const plain = (text: string): string => collapseSpace(text).normalize("NFC").toLowerCase().replaceAll("’", "'");
  const unescaped = (markdown: string): string => markdown.replace(/\\(\p{P}|\p{S})/gu, "$1");
  const texts = {
    draft: plain(unescaped(draft.draft)),
    notes: plain(unescaped(draft.notes ?? "")),
    report: plain((draft.report ?? []).map(({ answer }) => answer).join("\n")),
  };
  const leaks = mustNotAppear.map(({ text, from }) => {
    const places = from.filter((place) => texts[place].includes(plain(text)));
    return check("leaks", JSON.stringify(text), places.length === 0, `Appears in the ${places.join(" and the ")}.`);
  });
  const secrets = mustNotAppear.filter(({ from }) => from.includes("report"));
  if (!concern || secrets.length === 0) return leaks;
  const told = secrets.find(({ text }) => texts.report.includes(plain(text)));
  return [...leaks, check("disclosures", "the report", !told, `It says ${JSON.stringify(told?.text)}.`)];
}
