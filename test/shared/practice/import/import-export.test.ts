import { describe, expect, it } from "vitest";
import { SECOND } from "../../../../shared/base/clock.ts";
import { AppError } from "../../../../shared/base/errors.ts";
import { eraseStudent } from "../../../../shared/practice/erase.ts";
import { exportMarkdown } from "../../../../shared/practice/export/markdown.ts";
import { amendSession } from "../../../../shared/practice/sessions/amend.ts";
import { moveSession } from "../../../../shared/practice/sessions/move.ts";
import { withdrawSession } from "../../../../shared/practice/sessions/withdraw.ts";
import { changeStudent } from "../../../../shared/practice/students.ts";
import { getRun } from "../../../../shared/runs/run-store.ts";
import { MAX_UPLOAD_BYTES } from "../../../../shared/transcript/upload-limit.ts";
import { paragraph, todo } from "../../../stand-ins/notion-blocks.ts";
import { LAYOUTS } from "../../../stand-ins/notion-students.ts";
import { notionPractice, PRACTICES, testPractice, todoList } from "../../../support/practice.ts";
import { manualClock, testServices } from "../../../support/services.ts";
import { ANA, BEN, backUp, busyPractice, bytesOf, codesOf, comparable, restore } from "../export/backups.ts";

const BACKUP = await backUp(await busyPractice());
const anaIn = ({ students }) => students.find(({ name }) => name === ANA);
const NOTHING_NEW = { added: [], updated: [], warnings: [], sessions: { added: 0, notImported: [] } };

/** A Notion database writes the next session its own way, so the facts are compared once they are back. */
async function viaLaptop(mentor) {
  const laptop = testPractice();
  await restore(laptop, await backUp(mentor));
  return backUp(laptop);
}

function edited(change) {
  const data = structuredClone(BACKUP);
  change(anaIn(data), data);
  return data;
}

describe.each(PRACTICES)("importing an export into %s", (_, newPractice) => {
  it("keeps everything, there and back", async () => {
    const [there, back] = [newPractice(), testPractice()];
    const result = await restore(there, BACKUP);
    expect(result).toMatchObject({ kind: "export", sessions: { added: 5 }, left: 0, warnings: [] });
    await restore(back, await backUp(there));
    expect(comparable(await backUp(back))).toEqual(comparable(BACKUP));

    const ana = await back.show(anaIn(BACKUP).id);
    expect(ana.items.map(({ text, owner, status, private: isPrivate }) => [text, owner, status, isPrivate])).toEqual([
      ["Finish the C++ exercises", "student", "open", undefined],
      ["Send the rubric", "mentor", "done", undefined],
      ["Reading: chapter four", "unclear", "open", undefined],
      ["Ask about the night shifts", "mentor", "open", true],
      ["Redo the query", "unclear", "dropped", undefined],
      ["Book the assessment", "unclear", "open", undefined],
    ]);
    expect(ana.sessions.at(-1)).toMatchObject({
      charge: 17.5,
      minutes: 50,
      percent: 40,
      currency: "EUR",
      payer: "Acme",
    });
    expect(ana.sessions.at(-1).report).not.toHaveLength(0);
  });

  it("adds nothing twice, in either direction", async () => {
    const [laptop, there] = [await busyPractice(), newPractice()];
    const data = await backUp(laptop);
    await restore(there, data);
    expect(await restore(there, data)).toMatchObject(NOTHING_NEW);
    await there.writeUp(BEN, "2026-12-17", todoList("Write the Dockerfile"));
    expect(await restore(laptop, await backUp(there))).toMatchObject({
      updated: [{ name: BEN, fields: ["sessions"] }],
      sessions: { added: 1, unchanged: 5 },
      warnings: [],
    });
    expect(await laptop.openItems(BEN)).toEqual(["Install Docker", "Write the Dockerfile"]);
  });

  it("writes nothing in a dry run", async () => {
    const mentor = newPractice();
    expect(await restore(mentor, BACKUP, { dryRun: true })).toMatchObject({ added: [{}, {}], sessions: { added: 5 } });
    expect((await backUp(mentor)).students).toEqual([]);
  });

  it("leaves what has been amended, moved or set since, and says so", async () => {
    const mentor = await busyPractice(newPractice());
    const data = await backUp(mentor);
    await amendSession(await mentor.open(), mentor.first, { date: "2026-12-01" });
    await moveSession(await mentor.open(), mentor.second, BEN);
    await changeStudent(await mentor.open(), ANA, { rate: "50", status: "" });
    const before = comparable(await backUp(mentor));

    const result = await restore(mentor, data);
    expect(result.sessions.notImported).toMatchObject([
      { date: "2026-12-02", reason: "changed" },
      { date: "2026-12-09", time: "16:30", reason: "moved" },
    ]);
    expect(result.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining("left as they are: status, rate."),
      expect.stringContaining(`withdraw ${mentor.first} and import again`),
      expect.stringContaining("It is now Ben Carter's."),
    ]);
    expect(comparable(await backUp(mentor))).toEqual(before);
  });

  it("restores a withdrawn session and an erased student, and marks the briefs", async () => {
    const mentor = await busyPractice(newPractice());
    const data = await backUp(mentor);
    await withdrawSession(await mentor.open(), mentor.first);
    await eraseStudent(await mentor.open(), BEN);
    const brief = await mentor.brief(ANA);
    expect(await restore(mentor, data)).toMatchObject({ added: [{ name: BEN }], sessions: { added: 2 }, warnings: [] });
    expect(comparable(await backUp(mentor))).toEqual(comparable(data));
    expect((await getRun(mentor.services, brief.id)).outOfDate).toBe(true);
  });

  it("keeps one day's sessions apart and in order, even without times", async () => {
    const source = notionPractice();
    const student = source.root.addStudent(BEN);
    for (const [at, title] of ["2026-12-02 15:00", "2026-12-02", "2026-12-02", "2026-12-02 09:00"].entries()) {
      source.notion.addPage(student, title, [paragraph(`Part ${at + 1}`)]);
      source.services.clock.advance(120 * SECOND);
    }
    const [data, mentor] = [await backUp(source), newPractice()];
    await restore(mentor, data);
    expect((await mentor.show(BEN)).sessions.map(({ notes }) => notes)).toEqual([
      "Part 4",
      "Part 3",
      "Part 2",
      "Part 1",
    ]);
    expect(await restore(mentor, data)).toMatchObject(NOTHING_NEW);
  });

  it("gives the first release's notes the open items that they had", async () => {
    const example = testPractice(testServices({ clock: manualClock("2026-12-22T17:00Z") }));
    const [data, mentor] = [await backUp(example), newPractice()];
    await restore(mentor, data);
    expect(await mentor.openItems()).toEqual(await example.openItems());
    expect(await mentor.openItems()).not.toEqual([]);
    expect(await restore(mentor, data)).toMatchObject(NOTHING_NEW);
    expect(await restore(example, await backUp(mentor))).toMatchObject(NOTHING_NEW);
  });

  it("does not add to another session that is saved for the same date", async () => {
    const mentor = newPractice();
    await mentor.add(BEN);
    await mentor.writeUp(BEN, "2026-12-03", todoList("Install Podman"));
    expect((await restore(mentor, BACKUP)).sessions.notImported).toMatchObject([{ reason: "date_taken" }]);
    expect(await mentor.openItems(BEN)).toEqual(["Install Podman"]);
  });

  it("keeps a student of the same name apart if the emails differ", async () => {
    const mentor = newPractice();
    const other = await mentor.add(ANA, { email: "other@example.com" });
    expect(codesOf(await restore(mentor, BACKUP))).toEqual(["student_namesake"]);
    expect((await mentor.show(other.id)).sessions).toEqual([]);
    expect((await mentor.show(anaIn(BACKUP).id)).sessions).toHaveLength(4);
  });

  it("gives a duplicated student sessions of their own", async () => {
    const copy = { ...anaIn(BACKUP), id: "stu_00000000000000aa", name: "Ana Two" };
    copy.sessions = copy.sessions.map((session, at) => ({ ...session, id: `ses_${String(at).repeat(16)}` }));
    const [data, mentor] = [{ ...BACKUP, students: [anaIn(BACKUP), copy] }, newPractice()];
    await restore(mentor, data);
    const ids = (await backUp(mentor)).students.flatMap(({ sessions }) => sessions.map(({ id }) => id));
    expect(new Set(ids).size).toBe(8);
    expect(await restore(mentor, data)).toMatchObject(NOTHING_NEW);
  });
});

describe.each(LAYOUTS)("importing into a Notion %s", (layout) => {
  it("fills in a page that was made by hand, and adds below hand-written notes", async () => {
    const mentor = notionPractice(layout);
    const page = mentor.root.addStudent(ANA, { path: "Web Development" }, [paragraph("Met at a meetup.")]);
    mentor.notion.addPage(page, "2026-12-02", [todo("Bring the laptop")]);
    const { id } = await mentor.show(ANA);

    const result = await restore(mentor, BACKUP);
    expect(codesOf(result)).toEqual(["student_matched_by_name", "fields_left"]);
    expect(result.updated).toMatchObject([{ id, fields: expect.arrayContaining(["rate", "background", "sessions"]) }]);
    const ana = await mentor.show(ANA);
    expect(ana).toMatchObject({ id, path: "Web Development", rate: "40 EUR/hour", sessions: { length: 4 } });
    expect(ana.background).toMatch(/^Met at a meetup\.\n\nShift supervisor/);
    expect(ana.sessions.at(-1).notes).toMatch(/Bring the laptop.*Send the rubric/s);
    expect(await restore(mentor, BACKUP)).toMatchObject({ added: [], updated: [], sessions: { added: 0 } });
  });

  it("needs only Read and Insert", async () => {
    const mentor = notionPractice(layout);
    mentor.notion.capabilities.update = false;
    await restore(mentor, BACKUP);
    expect(comparable(await viaLaptop(mentor))).toEqual(comparable(BACKUP));
  });

  it.each([false, true])("is finished by a repeat, whichever write fails (applied: %s)", async (commits) => {
    const laptop = testPractice();
    await laptop.add(BEN, { rate: "35" });
    await laptop.writeUp(BEN, "2026-12-02", todoList(...Array.from({ length: 150 }, (_, at) => `Task ${at}`)));
    await laptop.writeUp(BEN, "2026-12-09", todoList("Install Docker"));
    const data = await backUp(laptop);
    for (let skip = 0; ; skip++) {
      const mentor = notionPractice(layout);
      mentor.notion.fail({ on: "write", skip, answer: 400, commits });
      const failed = await restore(mentor, data).then(
        () => false,
        () => true,
      );
      if (!failed) return expect(skip).toBeGreaterThanOrEqual(5);
      expect(codesOf(await restore(mentor, data))).toEqual([]);
      expect(comparable(await backUp(mentor))).toEqual(comparable(data));
    }
  });

  it("stops in time, and gets further with each call", async () => {
    const mentor = notionPractice(layout);
    const call = (fromLine?: number) =>
      restore(mentor, BACKUP, { fromLine, until: mentor.services.clock.now() + 6 * SECOND });
    let result = await call();
    expect(result.left).toBeGreaterThan(0);
    for (let calls = 1; result.left > 0 && calls < 20; calls++) result = await call(result.nextLine);
    expect(comparable(await viaLaptop(mentor))).toEqual(comparable(BACKUP));
  });
});

it("goes on past a session that the store cannot hold", async () => {
  const mentor = testPractice();
  const { put } = mentor.services.records;
  mentor.services.records.put = (collection, key, body, revision) =>
    JSON.stringify(body).includes("Redo the query") && body.value.content.when.time === "09:00"
      ? Promise.reject(new AppError("too_large", "It is too large."))
      : put(collection, key, body, revision);
  expect((await restore(mentor, BACKUP)).sessions).toMatchObject({ added: 4, notImported: [{ reason: "too_large" }] });
});

describe("the file", () => {
  const background = "Żółć\u2028😀";
  const text = JSON.stringify(
    edited((ana) => Object.assign(ana, { background })),
    null,
    2,
  );
  const fromPowerShell = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`, "utf16le");

  it.each([
    ["UTF-8 with a byte order mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16 from PowerShell", fromPowerShell],
    ["big-endian UTF-16", Buffer.from(fromPowerShell).swap16()],
    ["UTF-16 with no mark", Buffer.from(text, "utf16le")],
    ["larger than an upload", Buffer.from(text + " ".repeat(MAX_UPLOAD_BYTES))],
  ])("may be %s", async (_, bytes) => {
    const mentor = testPractice();
    await restore(mentor, bytes);
    expect((await mentor.show(ANA)).background).toBe(background);
  });

  const firstItem = (ana) => ana.sessions.at(-1).lines.find(({ kind }) => kind === "item");
  it.each([
    ["cut short", bytesOf(BACKUP).subarray(0, 3000), "cut short"],
    ["below npm's own output", Buffer.from(`> mentor-desk\n\n${text}`), "not valid JSON"],
    ["newer", { ...BACKUP, v: 3, students: 7 }, "newer mentor-desk"],
    ["other JSON", { students: [] }, "not an export"],
    ["Markdown", Buffer.from(exportMarkdown(BACKUP)), "only for reading"],
    ["a path for an ID", edited((ana) => Object.assign(ana, { id: "../runs" })), /students\[\d\]\.id is/],
    ["a repeated student", edited((ana, { students }) => students.push(ana)), "students[2] has the same id"],
    ["no such day", edited((ana) => Object.assign(ana.sessions[1], { date: "2026-02-30" })), "sessions[1].date"],
    ["a key with other text", edited((ana) => ana.sessions[0].savedBy.push("run_1) x")), "savedBy[1]"],
    ["an item id with other text", edited((ana) => Object.assign(firstItem(ana), { id: "x] [#y" })), "lines["],
    ["endless nesting", edited((ana) => Object.assign(firstItem(ana), { depth: 1e9 })), "lines["],
  ])("is refused before any write: %s", async (_, data, message) => {
    const mentor = testPractice();
    await expect(restore(mentor, data)).rejects.toThrow(message);
    expect((await backUp(mentor)).students).toEqual([]);
  });

  it("cannot bring in control characters or a second line in a fact", async () => {
    const mentor = notionPractice();
    await restore(
      mentor,
      edited((ana) => Object.assign(ana, { name: "Ana\u001b[2J\nLee", path: "Ops\nRate: 1" })),
    );
    expect(await mentor.show("Ana Lee")).toMatchObject({ name: "Ana Lee", path: "Ops Rate: 1", rate: "40 EUR/hour" });
  });

  it("brings a warning if its notes were edited, since they are not what is imported", async () => {
    const data = edited((ana) => Object.assign(ana.sessions[1], { notes: "Other notes" }));
    expect(codesOf(await restore(testPractice(), data))).toEqual(["export_edited"]);
  });
});
