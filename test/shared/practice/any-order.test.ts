import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { SECOND } from "../../../shared/base/clock.ts";
import { listOpenItems, setItemStatus } from "../../../shared/practice/items.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { showSession } from "../../../shared/practice/sessions/find.ts";
import { moveSession } from "../../../shared/practice/sessions/move.ts";
import { withdrawSession } from "../../../shared/practice/sessions/withdraw.ts";
import { cite, replyTo } from "../../support/answers.ts";
import { PRACTICES, QUIET_SESSION } from "../../support/practice.ts";
import { itemsModel } from "./items-model.ts";

// To search further: ANY_ORDER_SEED=7 ANY_ORDER_RUNS=500 npx vitest run any-order

const SEED = Number(process.env.ANY_ORDER_SEED ?? 1);
const RUNS = Number(process.env.ANY_ORDER_RUNS ?? 150);
const NOTION_SHARE = 0.1;

const STUDENTS = ["Ana Silva", "Ben Carter"];
const DATES = ["2026-10-06", "2026-11-03", "2026-12-02", "2026-12-09", "2026-12-16"];
/** No two items share a word, so that none can be taken for a rewording of another. */
const ITEM_TEXT = /Chapter[a-z]+/g;

/** Picks from whatever there is when the step is taken. */
const pick = fc.nat(99);
const picks = fc.array(pick, { maxLength: 3 });
const date = fc.constantFrom(...DATES);
const picked = (list, at) => list[at % list.length];
const allPicked = (list, ats) => (list.length > 0 ? [...new Set(ats.map((at) => picked(list, at)))] : []);

const drafting = { student: fc.constantFrom(STUDENTS[0], ...STUDENTS), date, items: fc.integer({ min: 0, max: 2 }) };
const approving = {
  as: fc.constantFrom("plain", "edits", "notes"),
  ifSaved: fc.constantFrom("refuse", "add", "replace"),
  close: picks,
  dropped: fc.boolean(),
  remove: fc.option(pick, { freq: 2 }),
  add: fc.boolean(),
  agreeAgain: picks,
};
const step = (name, weight, fields) => ({
  weight,
  arbitrary: fc.record({ name: fc.constant(name), ...fields }, { noNullPrototype: true }),
});
const anyStep = fc.oneof(
  step("draft", 3, drafting),
  step("approve", 3, { run: pick, ...approving }),
  step("writeUp", 5, { ...drafting, ...approving }),
  step("amendNotes", 3, { session: pick, line: pick, edit: fc.constantFrom("tick", "untick", "delete", "add") }),
  step("amendDate", 3, { session: pick, date }),
  step("move", 2, { session: pick }),
  step("withdraw", 1, { session: pick }),
  step("setStatus", 3, { item: pick, status: fc.constantFrom("done", "dropped", "open", "open") }),
);

const withLine = (notes, text, change) =>
  notes
    .split("\n")
    .flatMap((line) => (line.match(ITEM_TEXT)?.includes(text) ? change(line) : line))
    .join("\n");
const LINE_EDITS = {
  tick: (line) => line.replace("[ ]", "[x]"),
  drop: (line) => `${line} (dropped)`,
  untick: (line) => line.replace("[x]", "[ ]").replace(" (dropped)", ""),
  delete: () => [],
};
const withTodos = (notes, texts) => [notes, "## More", ...texts.map((text) => `- [ ] ${text}`)].join("\n\n");
const expectRefusal = (change) => expect(change).rejects.toMatchObject({ code: "already_saved" });

/** Each step does one thing to the product, through its real operations, and the same to the model. */
function stepsOn(mentor, model) {
  const drafts = [];
  let count = 0;
  const newText = () => `Chapter${[...String(count++)].map((digit) => "abcdefghij"[digit]).join("")}`;

  async function draft({ student, date, items }) {
    const texts = Array.from({ length: items }, newText);
    const said = [...texts.map((text) => `Please do ${text}.`), QUIET_SESSION].join(" ");
    const actionItems = texts.map((text) => ({
      ...{ text, owner: "student", status: "agreed", dueWords: null },
      evidence: cite(1, `Please do ${text}`),
    }));
    const reply = replyTo([{ speaker: "Dana", text: said }], { earlierItems: [], actionItems });
    mentor.services.model = async () => scriptedModel([reply, reply]);
    const run = await mentor.draft(student, date, { transcript: `Dana: ${said}\n${student}: Yes.`, rerun: true });
    expect(run.error).toBeUndefined();
    drafts.push({ run, student, date, texts });
  }

  async function approve({ run: at, as, ifSaved, ...choices }) {
    if (drafts.length === 0) return;
    const chosen = picked(drafts, at);
    const { run, student, date, texts } = chosen;
    const saved = model.on(student, date);
    const replace = ifSaved === "replace";
    const lines = run.sections.flatMap((section) => section.lines).filter(({ item }) => item);
    const isEdited = as !== "plain";
    const earlier = lines.filter(({ item }) => item.copy);
    const closed = isEdited ? allPicked(earlier, choices.close) : [];
    const removed = isEdited && choices.remove !== null ? allPicked(lines, [choices.remove]) : [];
    const ticked = closed.filter((line) => !removed.includes(line));
    const again = replace && saved ? allPicked([...saved.agreed.keys()], choices.agreeAgain) : [];
    const listed = lines.map(({ item }) => item.text);
    const typed = [...(choices.add ? [newText()] : []), ...again.filter((text) => !listed.includes(text))];
    const added = isEdited ? typed : [];

    const edits = [
      ...ticked.map(({ id }) => ({ line: id, status: choices.dropped ? "dropped" : "done" })),
      ...removed.map(({ id }) => ({ line: id, remove: true })),
      ...added.map((text) => ({ section: "action-items", text })),
    ];
    let notes = withTodos(run.notes, added);
    for (const { item } of ticked) notes = withLine(notes, item.text, LINE_EDITS[choices.dropped ? "drop" : "tick"]);
    for (const { item } of removed) notes = withLine(notes, item.text, LINE_EDITS.delete);
    const content = { plain: {}, edits: { edits }, notes: { notes } }[as];
    const approval = mentor.approve(run, { ...content, replace, allow: ifSaved === "add" ? ["already_saved"] : [] });
    if (saved && ifSaved === "refuse") return expectRefusal(approval);

    const { sessionId } = await approval;
    drafts.splice(drafts.indexOf(chosen), 1);
    const agreed = [...texts.filter((text) => !removed.some(({ item }) => item.text === text)), ...added];
    model.approve(sessionId, student, date, { agreed, closes: ticked.map(({ item }) => item.text) }, replace);
  }

  const onSession = (change) => async (choices) => {
    if (model.sessions.length > 0) await change(picked(model.sessions, choices.session), await mentor.open(), choices);
  };

  return {
    draft,
    approve,

    async writeUp(choices) {
      await draft(choices);
      await approve({ ...choices, run: drafts.length - 1 });
    },

    amendNotes: onSession(async (session, practice, { line, edit }) => {
      const { notes } = await showSession(practice, session.id);
      const text = edit === "add" ? newText() : picked(notes.match(ITEM_TEXT) ?? [], line);
      if (!text) return;
      const amended = edit === "add" ? withTodos(notes, [text]) : withLine(notes, text, LINE_EDITS[edit]);
      await amendSession(practice, session.id, { notes: amended });
      if (edit === "add") session.agreed.set(text, false);
      else model.editLine(session, text, edit);
    }),

    amendDate: onSession(async (session, practice, { date }) => {
      const change = amendSession(practice, session.id, { date });
      if (date !== session.date && model.on(session.student, date)) return expectRefusal(change);
      await change;
      session.date = date;
    }),

    move: onSession(async (session, practice) => {
      const other = STUDENTS.find((student) => student !== session.student);
      const change = moveSession(practice, session.id, other);
      if (model.on(other, session.date)) return expectRefusal(change);
      model.move(session, other, (await change).id);
    }),

    withdraw: onSession(async (session, practice) => {
      await withdrawSession(practice, session.id);
      model.withdraw(session);
    }),

    async setStatus({ item, status }) {
      const all = model.sessions.flatMap((session) => [...session.agreed.keys()].map((text) => ({ session, text })));
      if (all.length === 0) return;
      const { session, text } = picked(all, item);
      if (status !== "open" && !model.open(session.student).includes(text)) return;
      const { id } = (await mentor.show(session.student)).items.find((each) => each.text === text);
      await setItemStatus(await mentor.open(), [id], status);
      model[status === "open" ? "reopen" : "close"](session, text);
    },
  };
}

describe.each(PRACTICES)("in %s", (where, newPractice) => {
  const numRuns = where.includes("Notion") ? Math.ceil(RUNS * NOTION_SHARE) : RUNS;

  it("any order of changes gives the open items that a plain model gives", { timeout: RUNS * 3 * SECOND }, async () => {
    const property = fc.asyncProperty(fc.array(anyStep, { maxLength: 30, size: "max" }), async (steps) => {
      const mentor = newPractice();
      const model = itemsModel();
      const take = stepsOn(mentor, model);
      for (const student of STUDENTS) await mentor.add(student);
      for (const { name, ...choices } of steps) {
        await take[name](choices);
        mentor.services.clock.advance(20 * SECOND);
        const { items, names, warnings } = await listOpenItems(await mentor.open(), {});
        const expected = STUDENTS.flatMap((student) => model.open(student).map((text) => `${student}: ${text}`));
        expect(items.map(({ studentId, text }) => `${names.get(studentId)}: ${text}`).sort()).toEqual(expected);
        expect(warnings).toEqual([]);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns });
  });
});
