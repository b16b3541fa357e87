import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addDays } from "../../shared/base/dates.ts";
import { changeStudent } from "../../shared/practice/students.ts";
import { checkScreen } from "./check-screen.ts";
import { DESKS, openRecord, WEEK_NOTES } from "./record.ts";
import { press, region, sees } from "./site.ts";

const ROSTER = "Name,Slot,Path,Shoe size\nJosé Álvarez,Mondays 5 PM,Data Science,9\nBo Chen,,,7\n";
const csv = (text) => ({ name: "roster.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const field = (page, label) => page.getByLabel(label, { exact: true });
const names = (page, title) => region(page, title).locator("strong").allTextContents();

test.for(DESKS)("a mentor adds, imports, follows and erases students: %o", { timeout: 240_000 }, async (desk) => {
  const { page, mentor, open, api, addresses } = await openRecord(desk);
  const look = (name) => (desk.store === "own" && desk.width < 400 ? checkScreen(page, name) : undefined);
  await press(page, "Students");
  await sees(page, "Start by adding your students");
  await look("students-empty");

  await press(page, "Add a student");
  await field(page, "Name").fill("Ana Silva");
  await field(page, "Rate").fill("a lot");
  await press(page, "Add the student");
  await sees(page.getByRole("alert"), "is not a rate");
  await look("student-add-refused");
  await field(page, "Rate").fill("£35");
  await press(page, "Add the student");
  await sees(page, "No sessions yet");
  await look("student-empty");
  const [{ id }] = (await api("students")).items;

  await open("students/import");
  await page.locator("[type=file]").setInputFiles(csv("Name,Rate\nCy,plenty"));
  await sees(page.getByRole("alert"), /line 2/i);
  await page.locator("[type=file]").setInputFiles(csv(ROSTER));
  await sees(region(page, "Preview"), "2 students to add");
  await sees(region(page, "Preview"), "Shoe size");
  expect((await api("students")).items).toHaveLength(1);
  await look("import-preview");
  await press(page, "Import");
  await sees(region(page, "Result"), "2 students added");

  await mentor.writeUp("Ana", "2026-12-15", WEEK_NOTES);
  await press(page, "See your students");
  await sees(region(page, "Needs attention"), "1 overdue item");
  expect(await names(page, "Needs attention")).toEqual(["Ana Silva", "Bo Chen"]);
  await look("students");
  await page.getByRole("searchbox").fill("alv data");
  await expect.poll(() => page.locator("main li strong").allTextContents()).toEqual(["José Álvarez"]);
  await page.getByRole("searchbox").fill("ana");
  await page.getByRole("link", { name: /Ana Silva/ }).click();

  await page.getByRole("img", { name: /Dec 15: 40%/ }).waitFor();
  await look("student");
  await page.getByRole("checkbox", { name: "Done: Redo the query" }).click();
  await page.getByText("1 overdue item").waitFor({ state: "detached" });
  await press(page, "Drop: Send the slides");
  await expect.poll(() => mentor.openItems("Ana"), { timeout: 20_000 }).toEqual(["Ask how things are at home"]);
  await page.reload();
  await page.getByText("2 closed items").click();
  await press(page, "Reopen: Send the slides");
  await expect.poll(() => mentor.openItems("Ana"), { timeout: 20_000 }).toContain("Send the slides");

  await press(page, "Edit facts");
  await field(page, "Meets").fill("Wednesdays 6 PM");
  await field(page, "Report form").fill("none");
  await field(page, "Rate").fill("");
  await press(page, "Save");
  await sees(region(page, "Facts"), "Wed, Dec 23, 18:00");
  expect(await region(page, "Needs attention").count()).toBe(0);
  const { form, rate } = await api(`students/${id}`);
  expect([form, rate]).toEqual(["none", undefined]);

  await press(page, "Erase");
  await sees(page.getByRole("dialog"), "December 2026: 1 session");
  await look("student-erase");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export a copy first")]);
  const backup = readFileSync(await download.path());
  await press(page, "Erase for good");
  await sees(page, "What remains");
  await look("student-erased");
  await page.reload();
  await sees(page, "This student is not here");

  await open("students/import");
  await page.locator("[type=file]").setInputFiles({ ...csv(backup), name: download.suggestedFilename() });
  await sees(region(page, "Preview"), "1 session to add");
  await press(page, "Import");
  await sees(page, "The import is done");
  expect(await mentor.openItems("Ana")).toContain("Send the slides");
  expect(addresses.join(" ")).not.toMatch(/Silva|alv/i);
});

test("typed facts survive a reload and a change on another device, and undo no other field", async () => {
  const { page, mentor, open } = await openRecord();
  const { id } = await mentor.add("Ana Silva", { payer: "Acme" });
  await open(`students/${id}`);
  await press(page, "Edit facts");
  await field(page, "Payer").fill("Her aunt");
  await field(page, "Background").fill("A long story.");
  await changeStudent(await mentor.open(), id, { payer: "The council", rate: "£40" });
  await page.reload();
  await press(page, "Save");
  await sees(page.getByRole("alert"), "Your typing is kept");
  await sees(page, "The council");
  expect(await field(page, "Rate").inputValue()).toBe("£40");
  expect((await mentor.show(id)).background).toBe("");
  await checkScreen(page, "student-conflict");

  await press(page, "Cancel");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await press(page, "Save");
  await page.getByRole("button", { name: "Edit facts" }).waitFor();
  expect(await mentor.show(id)).toMatchObject({ payer: "Her aunt", rate: "£40", background: "A long story." });
  expect(await page.evaluate("Object.keys(localStorage)")).toEqual(["mentor-desk:token"]);
});

test("a second student of one name is added only when the mentor says so", async () => {
  const { page, mentor, open, api } = await openRecord();
  await mentor.add("Ana Silva");
  await open("students/add");
  await field(page, "Name").fill("Ana Silva");
  await press(page, "Add the student");
  await press(page, "Save as someone else");
  await sees(page, "No sessions yet");
  expect((await api("students")).items).toHaveLength(2);
});

test("a long record shows every session, and Back returns to the same row", { timeout: 180_000 }, async () => {
  const { page, mentor, open } = await openRecord();
  const name = "<i>Maximiliana</i> Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh";
  const facts = { meets: "every other Friday", path: "Data Science", email: `${"long".repeat(12)}@example.com` };
  const { id } = await mentor.add(name, { ...facts, deadline: "2027-02-01", background: "First line.\n\nSecond." });
  for (let week = 0; week < 26; week++) {
    const progress =
      week % 4 === 0 && week < 22 ? `## Progress\n- Churn model: ${10 + 3 * week}% (Step ${week})\n\n` : "";
    const notes = `${progress}## Action items\n- [ ] Mentor: Review https://example.com/${"x".repeat(60)}/${week}`;
    await mentor.writeUp(id, addDays("2025-12-16", 14 * week), week % 9 === 7 ? "Attendance: no-show" : notes);
  }
  await open("students");
  await sees(page, "has stayed at 70%");
  await checkScreen(page, "students-long");
  await open(`students/${id}`);
  await sees(page, "has stayed at 70%");
  await checkScreen(page, "student-long");
  expect(await page.locator("main i").count()).toBe(0);

  await page.setViewportSize({ width: 360, height: 560 });
  await press(page, "Erase");
  await sees(page.getByRole("dialog"), "December 2025");
  const { y, height } = await page.getByRole("dialog").boundingBox();
  expect(y + height).toBeLessThanOrEqual(560);
  await press(page, "Cancel");

  await press(page, "Show all 26 sessions");
  const oldest = region(page, "Sessions").getByRole("link").last();
  await oldest.click();
  await sees(region(page, "Notes"), "Step 0");
  await page.goBack();
  await expect
    .poll(() => oldest.evaluate((row) => row === document.activeElement && row.textContent))
    .toContain("2025");
});

test("a failure says why, loses nothing, and can be tried again", async () => {
  const { page, mentor, open } = await openRecord();
  const { id } = await mentor.add("Ana Silva");
  await mentor.writeUp("Ana", "2026-12-15", WEEK_NOTES);
  const error = { code: "notion_unavailable", message: "Notion is not answering." };
  const fail = (url) => page.route(url, (route) => route.fulfill({ status: 503, json: { error } }), { times: 1 });

  await fail("**/v1/students/attention");
  await open("students");
  await sees(page.getByRole("alert"), error.message);
  await sees(page, "Ana Silva");
  await checkScreen(page, "students-failing");
  await press(page, "Try again");
  await sees(page, "1 overdue item");

  await fail(`**/v1/students/${id}`);
  await open(`students/${id}`);
  await sees(page.getByRole("alert"), error.message);
  await checkScreen(page, "student-failing");
  await press(page, "Try again");
  await fail("**/v1/items/*");
  const tick = page.getByRole("checkbox", { name: "Done: Redo the query" });
  await tick.click();
  await sees(region(page, "Open items").getByRole("alert"), error.message);
  expect(await tick.isChecked()).toBe(false);
});

test("the list goes on reading when the server answers in parts", async () => {
  const { page, mentor, open } = await openRecord();
  for (const name of ["Ana Silva", "Bo Chen", "Cy Rao"]) await mentor.add(name);
  await page.route("**/v1/students/attention*", async (route) => {
    const { items } = await (await route.fetch()).json();
    const warnings = items.length > 1 ? [{ code: "partial", message: "Ask again." }] : [];
    await route.fulfill({ json: { items: items.slice(0, 1), complete: items.length === 1, warnings } });
  });
  await open("students");
  await expect.poll(() => names(page, "Needs attention"), { timeout: 20_000 }).toHaveLength(3);
  expect(await page.getByText(/Checking|Ask again/).count()).toBe(0);
});
