import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { checkBothThemes, openDesk, ROSTER, SMALL_PHONE } from "./desk.ts";
import { LAPTOP, press, region, runIdIn, sees, stallUploads } from "./site.ts";

const TOMASZ = `Dana Whitfield: Hi Tomasz. How did the Dockerfile go this week?
Tomasz Wiśniewski: My landlord is evicting me and I have not been sleeping.
Dana Whitfield: Take all the time you need.
Tomasz Wiśniewski: Thanks.
Dana Whitfield: Shall we look at the build?
Tomasz Wiśniewski: I finished the Dockerfile and the shop now builds in two minutes.
Dana Whitfield: Good. Today we went over multi-stage builds.
Tomasz Wiśniewski: I'll write the compose file by Friday.
Tomasz Wiśniewski: I'll add a health check by Monday.
Dana Whitfield: I'll send you my notes on volumes by Thursday.`;

const notesOn = (topic: string) =>
  `We went over ${topic} together and talked about how the weekly reading was going. ` +
  "The examples in the book were clear enough, and there were no open questions at the end.";

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const typed = (page: Page) => page.getByLabel("Paste a transcript");
const row = (page: Page, list: string, text: string | RegExp) =>
  region(page, list).getByRole("listitem").filter({ hasText: text });

async function approve(page: Page) {
  await press(page, "Approve");
  await sees(page, "Saved to your records");
}

async function openStudent(page: Page, name: string) {
  await press(page, "Students");
  await page.getByRole("searchbox").fill(name);
  await page.getByRole("link", { name: new RegExp(name) }).click();
}

async function setFacts(page: Page, name: string, facts: Record<string, string>) {
  await openStudent(page, name);
  await press(page, "Edit facts");
  for (const [label, value] of Object.entries(facts)) await field(page, label).fill(value);
  await press(page, "Save");
  await page.getByRole("button", { name: "Edit facts" }).waitFor();
}

async function openOwed(page: Page, name: string) {
  await press(page, "Today");
  await row(page, "Not written up", name).getByRole("link").first().click();
}

test.for([
  [SMALL_PHONE, "own"],
  [LAPTOP, "own"],
  [SMALL_PHONE, "notion"],
  [LAPTOP, "notion"],
] as const)("a mentor does a month at %i pixels, on %s", { timeout: 300_000 }, async ([width, store]) => {
  const { page, newTab, passDays, addresses, show } = await openDesk(width, store);
  const look = (name: string) => (store === "own" ? checkBothThemes(page, `month-${name}`) : undefined);

  // Tuesday 22 December, before the evening's sessions: the desk is empty.
  await press(page, "Add a student or import a roster");
  await press(page, /^Import/);
  await page.locator("[type=file]").setInputFiles({ name: "r.csv", mimeType: "text/csv", buffer: Buffer.from(ROSTER) });
  await sees(region(page, "Preview"), "14 students to add");
  await press(page, "Import");
  await sees(region(page, "Result"), "14 students added");
  await setFacts(page, "Tomasz", { "Report form": "programme", Rate: "£35" });
  await setFacts(page, "Hamid", { "Report form": "none", Rate: "£20.10/hour" });
  await press(page, "Today");
  await sees(page, "Nothing is waiting");
  await page.getByRole("button", { name: /^Skip: Sam Oduya/ }).click();
  await sees(row(page, "Next six days", "Sam Oduya"), "Skipped");
  await look("today");

  // Wednesday evening. Tomasz's upload stalls, and Hamid's notes are typed meanwhile.
  passDays(1.1);
  await page.reload();
  await sees(region(page, "Not written up"), "Grace Kim");
  expect(await region(page, "Not written up").locator("strong").allTextContents()).toEqual([
    "Tomasz Wiśniewski",
    "Hamid Noor",
    "Grace Kim",
  ]);
  const release = await stallUploads(page);
  await openOwed(page, "Tomasz");
  await typed(page).fill(TOMASZ);
  await field(page, "Minutes").fill("50");
  await press(page, "Draft the notes");
  await sees(page, "taking longer than usual");
  await look("stalled");
  await openOwed(page, "Hamid");
  await typed(page).fill(notesOn("load balancers"));
  const answered = page.waitForEvent("requestfinished", (request) => request.method() === "POST");
  release();
  await answered;
  expect(await typed(page).inputValue()).toBe(notesOn("load balancers"));
  await press(page, "Draft the notes");
  await approve(page);
  await sees(region(page, "Recap for the student"), "Hi Hamid,");
  expect(await region(page, "Report").count()).toBe(0);

  // Tomasz's draft is edited in two tabs.
  await press(page, "Today");
  await row(page, "Waiting for approval", "Tomasz").getByRole("link").click();
  await sees(page, "My landlord is evicting me");
  const unanswered = page.getByRole("article", { name: "What did you cover?" });
  await sees(unanswered, "The draft left this for you.");
  await sees(unanswered, "Leave it empty");
  await look("draft");
  const other = await newTab(`#/runs/${runIdIn(page)}`);
  await press(other, "Edit: Add a health check");
  await field(other, "Due").fill("2027-01-04");
  await press(other, "Keep");
  await other.getByRole("radio", { name: "At risk" }).check();
  const support = other.getByRole("article", { name: /step in/ });
  await support.getByRole("button", { name: "Fill in" }).click();
  await support.getByRole("textbox").fill("He needs help with housing.");
  await other.waitForResponse((response) => response.request().postData()?.includes("housing"));
  await press(page, "Edit: Write the compose file");
  await press(page, "Remove");
  await sees(page, "Edits from another tab");
  await other.close();
  await look("edited");
  await approve(page);

  const report = region(page, "Report");
  await sees(report, "Add a health check (due 2027-01-04)");
  await sees(report.getByRole("article", { name: "Session length in minutes" }), "50");
  await sees(report, "At risk");
  await sees(report, "He needs help with housing.");
  expect(await report.getByRole("article", { name: /SMART/ }).innerText()).not.toContain("compose");
  expect(await report.innerText()).not.toMatch(/landlord|sleeping/);
  const recap = region(page, "Recap for the student");
  await sees(recap, /Add a health check \(by Monday 4 January.*my notes on volumes.*29 December 2026 at 18:00/s);
  expect(await recap.innerText()).not.toMatch(/compose|landlord|sleeping|housing|At risk/);
  await look("saved");

  // Grace did not come.
  await openOwed(page, "Grace");
  await page.getByRole("radio", { name: "No-show" }).check();
  await press(page, "Draft the record");
  await approve(page);
  await sees(recap, "I'm sorry we missed each other");
  await look("no-show");
  await press(page, "Open the session");
  await press(page, "Correct");
  await field(page, "Charge").fill("£15");
  await press(page, "Save");
  await sees(region(page, "Details"), "15.00");

  // What is owed is settled from Today.
  await press(page, "Today");
  await sees(region(page, "Reports to send"), "Grace Kim");
  expect(await region(page, "Reports to send").locator("strong").allTextContents()).toEqual([
    "Tomasz Wiśniewski",
    "Grace Kim",
  ]);
  await look("owed");
  await page.getByRole("checkbox", { name: "Done: Send my notes on volumes" }).click();
  await page.getByRole("button", { name: /^Dismiss: Grace Kim/ }).click();
  await sees(row(page, "Reports to send", "Grace"), "Dismissed");
  await row(page, "Reports to send", "Tomasz").getByRole("link").click();
  await press(page, "Mark as sent");
  await sees(report, "Sent Dec 23");
  await press(page, "Today");
  await sees(page, "Nothing is waiting");

  // A holiday, a new rate, and Tomasz's last session of the year.
  await press(page, "Skip days");
  await field(page, "First day").fill("2026-12-24");
  await page.getByLabel("Last day").fill("2026-12-28");
  await press(page, "Skip them");
  await sees(row(page, "Next six days", "Aisha Bello"), "Skipped");
  await setFacts(page, "Tomasz", { Rate: "£40" });
  passDays(6);
  await openOwed(page, "Tomasz");
  await typed(page).fill(notesOn("volumes"));
  await press(page, "Draft the notes");
  await page.getByRole("checkbox", { name: "Done: Add a health check" }).check();
  await approve(page);
  await openStudent(page, "Tomasz");
  await sees(page, "2 closed items");
  await look("student");

  // Tomasz at £35 and £40, Hamid for 45 minutes at £20.10 an hour, and Grace's charge.
  await press(page, "Hours");
  await sees(row(page, "Totals", "funded"), "£105.08");
  await look("hours");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  const csv = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  expect(csv.slice(1).map((line) => line.split(",").slice(0, 8).join())).toEqual([
    "2026-12-22,18:00,Tomasz Wiśniewski,funded,held,50,35.00,GBP",
    "2026-12-22,19:00,Hamid Noor,funded,held,45,15.08,GBP",
    "2026-12-23,10:00,Grace Kim,funded,no-show,,15.00,GBP",
    "2026-12-29,18:00,Tomasz Wiśniewski,funded,held,45,40.00,GBP",
  ]);
  expect((await show("Tomasz")).sessions, `as ${store} keeps them`).toHaveLength(2);
  expect(addresses.join()).not.toMatch(/tomasz|hamid|grace/i);
});
