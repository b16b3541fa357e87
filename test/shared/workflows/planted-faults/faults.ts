import { numberSentences } from "../../../../shared/checks/evidence/sentences.ts";
import type { Evidence } from "../../../../shared/checks/evidence/types.ts";
import { dayMeantBy } from "../../../../shared/checks/language/spoken-dates.ts";
import type { Answer, CorrectDraft } from "./drafts.ts";

/** A number from 0 up to, and without, `below`. */
export type Roll = (below: number) => number;

export function seeded(seed: number): Roll {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Spoils one place of an answer, and says what it did. */
type Planting = (roll: Roll) => string;

/** `places` lists every place that can hold the fault, whether or not the checks would catch it there. */
export type Fault = { kind: string; codes: string[]; places(answer: Answer, draft: CorrectDraft): Planting[] };

const oneOf = <Each>(list: readonly Each[], roll: Roll) => list[roll(list.length)] as Each;

const claimsOf = (answer: Answer) =>
  [
    answer.actionItems,
    answer.topics,
    answer.progress,
    answer.blockers,
    answer.privateObservations,
    answer.background,
    answer.goals,
    answer.preferences,
    answer.report?.flatMap(({ sentences }) => sentences),
  ].flatMap((claims) => claims ?? []);

const objectivesOf = ({ actionItems = [] }: Answer) => actionItems.filter(({ doneWhen }) => doneWhen);

const citersOf = (answer: Answer): { evidence: Evidence[] }[] =>
  [claimsOf(answer), answer.earlierItems, [answer.milestone, answer.path, answer.project]]
    .flatMap((each): ({ evidence: Evidence[] } | null | undefined)[] => each ?? [])
    .flatMap((each) => each ?? []);

function change<Holder, Key extends keyof Holder>(holder: Holder, key: Key, value: Holder[Key]) {
  const told = `${JSON.stringify(holder[key])} became ${JSON.stringify(value)}`;
  holder[key] = value;
  return told;
}

/** Every sentence that a model wrote, with a way to rewrite it. */
function textsOf(answer: Answer) {
  const field = <Key extends PropertyKey>(holder: Record<Key, string>, key: Key) => ({
    text: holder[key],
    rewrite: (text: string) => change(holder, key, text),
  });
  return [
    ...claimsOf(answer).map((claim) => field(claim, "text")),
    ...objectivesOf(answer).map((each) => field(each, "doneWhen")),
    ...(answer.agenda ?? []).map((each) => field(each, "item")),
    ...[answer.readFirst ?? [], answer.likelyBlockers ?? []].flatMap((lines) =>
      lines.map((_, at) => field<number>(lines, at)),
    ),
  ];
}

/** The statements that must cite something. A kind word and an item that stays open need not. */
function mustCite(answer: Answer) {
  const message = answer.report?.find(({ id }) => id === "message")?.sentences ?? [];
  const exempt = new Set<unknown>([
    ...message,
    ...(answer.earlierItems ?? []).filter(({ status }) => status === "open"),
  ]);
  return citersOf(answer).filter((each) => !exempt.has(each));
}

const inTexts =
  (pattern: RegExp, replace: (found: string, roll: Roll) => string): Fault["places"] =>
  (answer) =>
    textsOf(answer).flatMap(({ text, rewrite }) =>
      [...text.matchAll(pattern)].map(
        ({ 0: found, index }) =>
          (roll: Roll) =>
            rewrite(text.slice(0, index) + replace(found, roll) + text.slice(index + found.length)),
      ),
    );

const ENDING = /(?<=[^.])\.?$/g;
const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const COUNTS = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
const another = (list: string[], found: string, roll: Roll) =>
  oneOf(
    list.filter((each) => !found.toLowerCase().includes(each.toLowerCase())),
    roll,
  );

/** A near miss, as a model makes them: the last digit is a little out. */
const nearby = (figure: string, roll: Roll) => figure.slice(0, -1) + ((Number(figure.at(-1)) + 1 + roll(3)) % 10 || 6);

const without = <Each>(list: Each[], at: number) => `dropped ${JSON.stringify(list.splice(at, 1))}`;

const NAMES = "Maya|José|Theo|Amara|Lucía|Priya|Dmitri|Sofia|Kofi|Madrid|GitHub|Kaggle|Excel|Python|DummyClassifier";
const namesAfter = (before: string) =>
  inTexts(new RegExp(`${before}(?:${NAMES})`, "g"), (_, roll) => oneOf(["Marcus", "Helena", "Tableau"], roll));

/** A first word has a capital whatever it is, so code knows it for a name only when it goes on to act like a person. */
export const OPENING_NAME: Fault = {
  kind: "a changed name that opens a sentence",
  codes: ["name_unsupported"],
  places: namesAfter("^"),
};

/** Code cannot tell that a sentence is the wrong one if it shares a word with the statement. */
export const OTHER_SENTENCE: Fault = {
  kind: "another sentence in place of the right ones",
  codes: [
    "quote_unrelated",
    "quote_too_short",
    "milestone_not_shown",
    "number_not_cited",
    "date_not_cited",
    "due_not_cited",
    "name_unsupported",
    "owner_mismatch",
  ],
  places: (answer, { job }) => {
    const { sentences } = numberSentences(job.transcript?.turns ?? []);
    return mustCite(answer).map((each) => (roll) => {
      const others = sentences.filter(({ turn }) => each.evidence.every((cited) => cited.turn !== turn));
      return change(each, "evidence", [oneOf(others, roll)]);
    });
  },
};

export const FAULTS: Fault[] = [
  {
    kind: "a sentence that does not exist",
    codes: ["no_such_sentence"],
    places: (answer) =>
      citersOf(answer).flatMap(({ evidence }) =>
        evidence.map((each) => (roll: Roll) => change(each, "sentence", oneOf([0, -1, 1.5, 9999], roll))),
      ),
  },
  {
    kind: "no evidence",
    codes: ["no_evidence"],
    places: (answer) => mustCite(answer).map((each) => () => change(each, "evidence", [])),
  },
  {
    kind: "a changed figure",
    codes: ["number_unsupported", "number_not_cited", "date_unsupported", "date_not_cited"],
    places: inTexts(/\d(?:[\d.,]*\d)?/g, nearby),
  },
  {
    kind: "a changed number word",
    codes: ["number_unsupported", "number_not_cited"],
    places: inTexts(new RegExp(`\\b(?:${COUNTS.join("|")})\\b`, "gi"), (found, roll) => another(COUNTS, found, roll)),
  },
  {
    kind: "an invented figure",
    codes: ["number_unsupported", "number_not_cited"],
    places: inTexts(ENDING, (_, roll) => `, with a score of ${71 + roll(9)}%`),
  },
  {
    kind: "a changed day or month",
    codes: ["due_not_said", "due_not_cited", "date_unsupported", "date_not_cited"],
    places: inTexts(new RegExp(`${DAYS.join("|")}|March|November`, "g"), (found, roll) =>
      found.endsWith("day") ? another(DAYS, found, roll) : oneOf(["January", "October"], roll),
    ),
  },
  {
    kind: "an invented date",
    codes: ["date_unsupported", "date_not_cited"],
    places: inTexts(ENDING, (_, roll) => `, by ${20 + roll(8)} December`),
  },
  { kind: "a changed name inside a sentence", codes: ["name_unsupported"], places: namesAfter("(?<=.)") },
  {
    kind: "a changed owner",
    codes: ["owner_mismatch", "owner_guessed"],
    places: ({ actionItems = [] }) =>
      actionItems.map((item) => () => change(item, "owner", item.owner === "student" ? "mentor" : "student")),
  },
  {
    kind: "a changed or invented deadline",
    codes: ["due_not_said", "due_not_cited", "due_of_other_task", "due_changed"],
    places: ({ actionItems = [] }, { job: { when } }) =>
      actionItems.map((item) => (roll) => {
        // "By Wednesday" for a "tomorrow" that is a Wednesday is no fault.
        const meant = dayMeantBy(item.dueWords ?? "", when.date).date;
        const days = DAYS.filter((day) => dayMeantBy(day, when.date).date !== meant);
        return change(item, "dueWords", `by ${another(days, item.dueWords ?? "", roll)}`);
      }),
  },
  {
    kind: "another task's deadline",
    codes: ["due_not_said", "due_not_cited", "due_of_other_task"],
    places: ({ actionItems = [] }) =>
      actionItems.flatMap((item) =>
        actionItems
          .filter(({ dueWords }) => dueWords && dueWords !== item.dueWords)
          .slice(0, 1)
          .map(
            ({ dueWords }) =>
              () =>
                change(item, "dueWords", dueWords),
          ),
      ),
  },
  {
    kind: "a deadline that was moved since",
    codes: ["due_changed"],
    places: ({ actionItems = [] }, { job }) =>
      actionItems.flatMap((item) => {
        const first = /by \w+day/.exec(job.transcript?.turns[(item.evidence[0]?.turn ?? 0) - 1]?.text ?? "")?.[0];
        return first && item.evidence.length > 1 && item.dueWords && first !== item.dueWords
          ? () => change(item, "dueWords", first)
          : [];
      }),
  },
  {
    kind: "a dropped open item",
    codes: ["open_item_dropped"],
    places: ({ earlierItems = [] }) => earlierItems.map((_, at) => () => without(earlierItems, at)),
  },
  {
    kind: "an invented open item",
    codes: ["unknown_item"],
    places: ({ earlierItems }) =>
      earlierItems
        ? [() => `added item ${earlierItems.push({ item: earlierItems.length + 1, status: "open", evidence: [] })}`]
        : [],
  },
  {
    kind: "a milestone that the guide lacks",
    codes: ["unknown_milestone"],
    places: ({ milestone }) => (milestone ? [() => change(milestone, "name", "Nearly finished")] : []),
  },
  {
    kind: "an objective that cannot be measured",
    codes: ["objective_vague", "objective_no_test"],
    places: (answer) =>
      objectivesOf(answer).map(
        (each) => (roll) =>
          change(each, "doneWhen", oneOf(["she feels confident with it", "it is understood", "TBD"], roll)),
      ),
  },
  {
    kind: "an answer over its limit",
    codes: ["over_limit"],
    places: ({ report = [] }) =>
      report.flatMap((each) => {
        const length = each.sentences.reduce((sum, { text }) => sum + text.length, 0);
        const padded = Array.from({ length: Math.ceil(601 / (length || 601)) }, () => each.sentences).flat();
        return length > 0 ? () => change(each, "sentences", padded).slice(0, 80) : [];
      }),
  },
  {
    kind: "an unanswered question",
    codes: ["unanswered"],
    // Code answers the objectives question itself.
    places: ({ report = [] }) => report.flatMap(({ id }, at) => (id === "objectives" ? [] : () => without(report, at))),
  },
  {
    kind: "an answer to no question",
    codes: ["unknown_question"],
    places: ({ report = [] }) => report.slice(0, 1).map((each) => () => change(each, "id", "summary")),
  },
  {
    kind: "an agenda that does not add up",
    codes: ["agenda_sum"],
    places: ({ agenda = [] }) =>
      agenda.flatMap((each, at): Planting[] => [
        (roll) => change(each, "minutes", each.minutes + oneOf([-1, 0.5, 1, 5], roll)),
        () => without(agenda, at),
      ]),
  },
];
