import fc from "fast-check";
import { expect, it } from "vitest";
import { combineEdits, NO_EDITS } from "../../../../shared/runs/edits/edits.ts";
import { mergeEdits } from "../../../../shared/runs/edits/merge.ts";

const SECTIONS = [{ id: "topics", title: "Topics", saved: true, lines: [{ id: "a" }, { id: "b" }] }];

function merged(base, ours, theirs) {
  const start = combineEdits(NO_EDITS, base);
  let count = 0;
  const versions = { base: start, ours: combineEdits(start, ours), theirs: combineEdits(start, theirs) };
  return mergeEdits(versions, SECTIONS, () => `new-${++count}`);
}

it("joins changes to different fields of one line", () => {
  const { edits } = merged(
    {},
    { edits: [{ line: "a", due: "2027-01-08" }] },
    { edits: [{ line: "a", text: "Theirs" }] },
  );
  expect(edits).toEqual([{ line: "a", due: "2027-01-08", text: "Theirs" }]);
});

it("makes two lines of two wordings, and two paragraphs of two answers", () => {
  const side = (text) => ({ edits: [{ line: "a", text }], report: [{ id: "message", answer: text }] });
  expect(merged({}, side("Ours"), side("Theirs"))).toEqual({
    edits: [
      { line: "a", text: "Ours" },
      { section: "topics", id: "new-1", text: "Theirs" },
    ],
    report: [{ id: "message", answer: "Theirs\n\nOurs" }],
  });
});

it("lets one side discard what the other did not touch", () => {
  const base = { edits: [{ line: "a", text: "Old" }], report: [] };
  const ours = { ...base, edits: [...base.edits, { line: "b", remove: true }] };
  expect(mergeEdits({ base, ours, theirs: NO_EDITS }, SECTIONS, String).edits).toEqual([{ line: "b", remove: true }]);
});

it("never loses words that either side typed", () => {
  const action = fc.constantFrom("reword", "remove", "confirm", "nothing");
  const sideOf = (name, actions, asText) => {
    const typed = [];
    const type = (id) => typed[typed.push(`<${name} ${id}>`) - 1];
    const edits = ["a", "b", "added-1"].flatMap((line, at) => {
      const does = actions[at];
      return does === "nothing" ? [] : { line, ...(does === "reword" ? { text: type(line) } : { [does]: true }) };
    });
    const report = actions[3] === "reword" ? [{ id: "message", answer: type("message") }] : [];
    return { typed, edits: { edits, report, ...(asText && { notes: [...typed, type("notes")].join() }) } };
  };
  const side = (name) =>
    fc.tuple(fc.array(action, { minLength: 4, maxLength: 4 }), fc.boolean()).map((each) => sideOf(name, ...each));
  fc.assert(
    fc.property(side("ours"), side("theirs"), (ours, theirs) => {
      const base = {
        edits: [
          { section: "topics", text: "Old" },
          { line: "b", text: "Old" },
        ],
      };
      const { edits, report, notes } = merged(base, ours.edits, theirs.edits);
      const shown = JSON.stringify([notes ?? edits.filter(({ remove }) => !remove), report]);
      for (const words of [...ours.typed, ...theirs.typed]) expect(shown).toContain(words);
    }),
    { numRuns: 1000 },
  );
});
