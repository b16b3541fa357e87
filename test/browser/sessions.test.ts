import { expect, test } from "vitest";
import { amendSession } from "../../shared/practice/sessions/amend.ts";
import { todoList } from "../support/practice.ts";
import { checkNarrow } from "./check-narrow.ts";
import { checkScreen } from "./check-screen.ts";
import { DESKS, openRecord, WEEK_NOTES } from "./record.ts";
import { press, region, sees } from "./site.ts";

const MESSAGE = "A short message to the student";
const field = (page, label) => page.getByLabel(label, { exact: true });
const copied = (page) => page.evaluate("navigator.clipboard.readText()");

async function openSession(desk = {}, notes = WEEK_NOTES) {
  const site = await openRecord(desk);
  await site.mentor.add("Ana Silva", { email: "ana@example.com", meets: "Tuesdays 4 PM", rate: "£35", payer: "Acme" });
  const id = await site.mentor.writeUp("Ana", "2026-12-15", notes);
  await site.open(`sessions/${id}`);
  return { ...site, id, recap: region(site.page, "Recap for the student") };
}

test.for(DESKS)("a mentor sends, corrects, moves and withdraws a session: %o", { timeout: 240_000 }, async (desk) => {
  const { page, mentor, recap, api, id } = await openSession(desk);
  const look = (name) => (desk.store === "own" && desk.width < 400 ? checkScreen(page, name) : undefined);
  await sees(region(page, "Notes"), "<b>left</b> joins");
  await sees(region(page, "Notes"), "4.");
  await sees(recap, "Redo the query (by Friday 18 December 2026)");
  await look("session");

  await press(page, "Correct");
  await page.getByRole("textbox", { name: MESSAGE }).fill("Well done & see you soon.");
  await look("session-correct");
  await press(page, "Save");
  await sees(recap, "Well done & see you soon.");
  await recap.getByRole("button", { name: "Copy" }).click();
  const text = await copied(page);
  expect(text).toMatch(/^Hi Ana,.*Send the slides.*29 December 2026 at 16:00/s);
  expect(text).not.toContain("at home");
  const mail = new URL(await recap.getByRole("link", { name: "Open in mail" }).getAttribute("href"));
  expect([mail.pathname, mail.searchParams.get("body")]).toEqual(["ana@example.com", text.replaceAll("\n", "\r\n")]);

  await page.getByRole("article", { name: MESSAGE }).getByRole("button", { name: "Copy" }).click();
  expect(await copied(page)).toBe("Well done & see you soon.");
  await press(page, "Mark as sent");
  await sees(region(page, "Report"), "Sent Dec 22");
  const { report, reportSentAt } = await api(`sessions/${id}`);

  await press(page, "Correct");
  expect(await page.getByRole("textbox", { name: MESSAGE }).count()).toBe(0);
  await field(page, "Date").fill("2026-12-16");
  await field(page, "Attendance").selectOption("late-cancelled");
  await field(page, "Minutes").fill("0");
  await field(page, "Charge").fill("17.50");
  await page.getByRole("textbox", { name: "Notes" }).fill(WEEK_NOTES.replace("the query", "the query today"));
  await press(page, "Save");
  await sees(page, "The report stays as it was sent");
  await sees(recap, "I'm sorry we couldn't meet on Wednesday 16 December");
  await look("session-corrected");
  const corrected = { date: "2026-12-16", attendance: "late-cancelled", minutes: 0, charge: 17.5 };
  expect(await api(`sessions/${id}`)).toMatchObject({ ...corrected, report, reportSentAt });

  await mentor.add("Bo Chen");
  await press(page, "Move to another student");
  await page.getByRole("radio", { name: "Bo Chen" }).check();
  await look("session-move");
  await press(page, "Move the session");
  await sees(recap, "Hi Bo,");
  await sees(page, "Moved. It is now a session with Bo Chen");
  await expect.poll(() => page.evaluate("scrollY")).toBe(0);
  expect([await mentor.openItems("Ana"), await mentor.openItems("Bo")]).toEqual([
    [],
    expect.arrayContaining(["Redo the query today"]),
  ]);

  await page.reload();
  await press(page, "Withdraw");
  await sees(page.getByRole("dialog"), "Redo the query today");
  await look("session-withdraw");
  await press(page, "Withdraw for good");
  await sees(page, "is no longer in the record");
  await look("session-withdrawn");
  expect((await mentor.show("Bo")).sessions).toEqual([]);
  await page.reload();
  await sees(page, "This session is not here");
  await look("session-missing");
});

test("two tabs cannot overwrite each other's notes unseen, or mark an unseen report as sent", async () => {
  const { page, newTab, mentor, api, id } = await openSession();
  await press(page, "Correct");
  const notes = page.getByRole("textbox", { name: "Notes" });
  await notes.fill("Typed in the first tab.");
  await amendSession(await mentor.open(), id, { notes: "Saved from the phone.", minutes: 50 });
  await press(page, "Save");
  await sees(page.getByRole("alert"), "Your typing is kept");
  await sees(region(page, "Details"), "Saved from the phone.");
  expect(await notes.inputValue()).toBe("Typed in the first tab.");
  await checkScreen(page, "session-conflict");

  const other = await newTab(`#/sessions/${id}`);
  await sees(region(other, "Notes"), "Saved from the phone.");
  await press(page, "Save");
  await sees(region(page, "Notes"), "Typed in the first tab.");
  await press(other, "Mark as sent");
  await sees(other.getByRole("alert"), "changed somewhere else");
  await sees(region(other, "Notes"), "Typed in the first tab.");
  const { minutes, reportSentAt } = await api(`sessions/${id}`);
  expect([minutes, reportSentAt]).toEqual([50, undefined]);
});

test("an answer that was being typed when the report was sent is kept, and the sent report is not changed", async () => {
  const { page, mentor, api, id } = await openSession();
  await press(page, "Correct");
  const message = page.getByRole("textbox", { name: MESSAGE });
  await message.fill("Second thoughts.");
  const { report } = await amendSession(await mentor.open(), id, { sent: true });
  await press(page, "Save");
  await sees(page.getByRole("alert"), "Your typing is kept");
  await press(page, "Save");
  await sees(page.getByRole("alert"), "mark it as not sent first");
  expect([await message.inputValue(), (await api(`sessions/${id}`)).report]).toEqual(["Second thoughts.", report]);
});

test("a recap that is too long for a mail link is copied whole", async () => {
  const tasks = Array.from({ length: 30 }, (_, at) => `Ana: Work through exercise ${at} (due 2027-01-08)`);
  const { page, recap } = await openSession({}, `${todoList(...tasks)}\n\n\`\`\`\n${"select ".repeat(30)}\n\`\`\``);
  await sees(recap, "too long for a mail link");
  await checkScreen(page, "session-long");
  await page.evaluate("addEventListener('click', (event) => event.preventDefault())");
  await press(page, "Open in mail");
  await expect.poll(() => copied(page)).toContain("exercise 29");
});

test("the screens of students and sessions keep whole words on a small phone and with large text", async () => {
  const { page, recap } = await openSession();
  await sees(recap, "Hi Ana");
  await checkNarrow(page, "session");
  await press(page, "Withdraw");
  await sees(page.getByRole("dialog"), "Redo the query");
  await checkNarrow(page, "session-withdraw");
  await press(page, "Cancel");
  await press(page, "Ana Silva");
  await sees(page, "1 overdue item");
  await checkNarrow(page, "student");
  await press(page, "Edit facts");
  await checkNarrow(page, "student-facts");
  await press(page, "Students");
  await sees(page, "Export everyone");
  await checkNarrow(page, "students");
});
