import { expect, it } from "vitest";
import { joinAnswer, objectiveText } from "../../../../shared/drafting/render/report-text.ts";
import { editedDraft } from "../../../../shared/runs/edits/edited-draft.ts";

const WRONG_DATE = { code: "due_not_said", message: "Nobody said that." };

const line = (id, text, sentence, more = {}) => ({
  id,
  text,
  flagged: "reasons" in more,
  reasons: [],
  evidence: [{ turn: 1, sentence, quote: `Sentence ${sentence}`, speaker: null, found: true }],
  ...more,
});
const item = (text, due?) => ({ id: text, owner: "student", text, due, status: "open" });
const [REBUILD, READ] = [item("Rebuild the pipeline", "2026-12-25"), item("Read chapter 2")];
const objective = (id, task, sentence, more = {}) =>
  line(`of-${id}`, objectiveText(task, "it is shared"), sentence, {
    objective: { line: id, doneWhen: "it is shared" },
    ...more,
  });
const answer = (id, kind, lines) => {
  const text = joinAnswer(
    kind,
    lines.map((each) => each.text),
  );
  return { id, question: id, kind, limit: 150, flagged: false, lines, answer: text };
};

const DRAFT = {
  sections: [
    {
      id: "action-items",
      title: "Action items",
      saved: true,
      lines: [line("a", "", 1, { item: REBUILD, reasons: [WRONG_DATE] }), line("b", "", 2, { item: READ })],
    },
  ],
  report: [
    answer("objectives", "objectives", [
      objective("a", REBUILD, 1, { reasons: [WRONG_DATE] }),
      objective("b", READ, 2),
    ]),
    answer("message", "message", [line("m1", "Good luck with the pipeline", 1), line("m2", "Nice chart", 3)]),
  ],
};

function edited(edits, report = [], draft = DRAFT) {
  const {
    report: [objectives, message],
    flags,
  } = editedDraft(draft, { edits, report }, { student: "Ana" });
  return { objectives, message, flags: flags.map(({ line }) => line.id) };
}
const marked = ({ notesChanged }) => notesChanged.map(({ sentence }) => sentence);
const SECOND = "Read chapter 2. Done when: it is shared.";

it.each([
  [{ remove: true }, SECOND],
  [{ owner: "mentor" }, SECOND],
  [{ due: "2027-01-08" }, `Rebuild the pipeline (due 2027-01-08). Done when: it is shared.\n${SECOND}`],
  [{ due: null }, `Rebuild the pipeline. Done when: it is shared.\n${SECOND}`],
  [{ text: "Test it" }, `Test it (due 2026-12-25). Done when: it is shared.\n${SECOND}`],
])("an objective follows %j, its flags go, and only the sentence that rested on it is marked", (edit, expected) => {
  const { objectives, message, flags } = edited([{ line: "a", ...edit }]);
  expect(objectives.answer).toBe(expected);
  expect(flags).toEqual([]);
  expect(message.answer).toBe(DRAFT.report[1].answer);
  expect(marked(message)).toEqual(["Good luck with the pipeline"]);
  expect(objectives.flagged, "only new words put its test of done in doubt").toBe("text" in edit);
});

it("a tick, or an edit that changes nothing, leaves the report and the flags as they are", () => {
  const { objectives, message, flags } = edited([{ line: "a", status: "done", text: REBUILD.text, owner: "student" }]);
  expect([objectives.answer, marked(message), flags]).toEqual([DRAFT.report[0].answer, [], ["a", "of-a"]]);
});

it("confirming an item clears its objective's flag, and marks nothing", () => {
  const { message, flags } = edited([{ line: "a", confirm: true }]);
  expect([marked(message), flags]).toEqual([[], []]);
});

it("an answer that was typed over is marked and not changed, until it is checked, and again at the next change", () => {
  const typed = { id: "objectives", answer: "My own words" };
  const redated = [{ line: "a", due: "2027-01-08" }];
  const { objectives } = edited(redated, [typed]);
  expect(objectives).toMatchObject({ answer: "My own words", flagged: true });
  const checked = [{ ...typed, checked: objectives.changeKeys }];
  expect(edited(redated, checked).objectives.flagged).toBe(false);
  expect(edited([{ line: "a", due: "2027-01-09" }], checked).objectives.flagged).toBe(true);
});

it("an answer is flagged for as long as it is over its limit", () => {
  const withLength = (length) => edited([], [{ id: "message", answer: "🎉".repeat(length), confirm: true }]).message;
  expect([withLength(150).flagged, withLength(151).flagged]).toEqual([false, true]);
});

it("a flag for private words outlasts a new date, and stays in the report when the notes may keep them", () => {
  const draft = JSON.parse(JSON.stringify(DRAFT).replaceAll(WRONG_DATE.code, "concern_echoed"));
  expect(edited([{ line: "a", due: null }], [], draft).flags).toEqual(["a", "of-a"]);
  expect(edited([{ line: "a", confirm: true }], [], draft).flags).toEqual(["of-a"]);
});
