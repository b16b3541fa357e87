import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { SECOND } from "../../../../shared/base/clock.ts";
import { getRun } from "../../../../shared/runs/run-store.ts";
import { LAYOUTS } from "../../../stand-ins/notion-students.ts";
import { notionPractice, PRACTICES, testPractice } from "../../../support/practice.ts";
import { BEN, backUp, restore } from "../export/backups.ts";

const ROSTER = readFileSync(new URL("roster.csv", import.meta.url));

const everyone = async (mentor) =>
  (await backUp(mentor)).students
    .map(({ id: _id, ...student }) => student)
    .sort((a, b) => a.name.localeCompare(b.name));

const laptop = testPractice();
await restore(laptop, ROSTER);
const EXPECTED = await everyone(laptop);

describe.each(PRACTICES)("importing a roster into %s", (_, newPractice) => {
  it("adds everyone once, with the same facts in every store", async () => {
    const mentor = newPractice();
    expect(await restore(mentor, ROSTER)).toMatchObject({ kind: "roster", added: { length: 14 } });
    expect(await restore(mentor, ROSTER)).toMatchObject({ added: [], updated: [], unchanged: { length: 14 } });
    expect(await everyone(mentor)).toEqual(EXPECTED);
  });

  it("finds a next session unchanged, however the store writes it", async () => {
    const [mentor, roster] = [newPractice(), Buffer.from(`Name,Next session\n${BEN},2027-01-05 16:30`)];
    await restore(mentor, roster);
    expect(await restore(mentor, roster)).toMatchObject({ updated: [], unchanged: [{ name: BEN }] });
  });

  it("marks the briefs of the students whom it changes, and no others", async () => {
    const mentor = newPractice();
    await restore(mentor, Buffer.from(`Name,Rate\n${BEN},35\nSam Lee,30`));
    const briefs = [await mentor.brief(BEN), await mentor.brief("Sam")];
    const marks = () => Promise.all(briefs.map(async ({ id }) => (await getRun(mentor.services, id)).outOfDate));
    const changed = Buffer.from(`Name,Rate,Path\n${BEN},40,Ops\nSam Lee,30,`);
    await restore(mentor, changed, { dryRun: true });
    expect(await marks()).toEqual([undefined, undefined]);
    await restore(mentor, changed);
    expect(await marks()).toEqual([true, undefined]);
    expect(await mentor.show(BEN)).toMatchObject({ rate: "40", path: "Ops" });
  });
});

describe.each(LAYOUTS)("importing a roster into a Notion %s", (layout) => {
  it("is finished by a repeat after a failure, and after the time is up", async () => {
    const mentor = notionPractice(layout);
    mentor.notion.fail({ on: "write", skip: 3, answer: 400, commits: true });
    await expect(restore(mentor, ROSTER)).rejects.toMatchObject({ code: "notion_rejected" });
    const { left, nextLine } = await restore(mentor, ROSTER, { until: mentor.services.clock.now() + 4 * SECOND });
    expect(left).toBeGreaterThan(0);
    await restore(mentor, ROSTER, { fromLine: nextLine });
    expect(await everyone(mentor)).toEqual(EXPECTED);
  });
});
