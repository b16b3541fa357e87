import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { changeRun } from "../../shared/runs/run-store.ts";
import { frozenJson } from "../fixtures/open.ts";
import { SAMPLE_TRANSCRIPT } from "../support/services.ts";
import { axeFindings, checkScreen } from "./check-screen.ts";
import { example, LAPTOP, openSite, press, region, runIdIn, sees } from "./site.ts";

const maya = { student: "Maya Okafor", transcript: readFileSync(SAMPLE_TRANSCRIPT, "utf8") };
const [REBUILD, SEND] = ["Rebuild the pipeline", "Send my notes on cross-validation"];

async function openDraft(options = {}) {
  const site = await openSite({ width: 360, ...options });
  const run = await site.openRun("post-session", maya);
  const answerTo = (id, page = site.page) =>
    page.getByRole("article", { name: run.report.find((each) => each.id === id).question });
  const saved = async () => site.api(`sessions/${(await site.api(`runs/${run.id}`)).sessionId}`);

  /** Changes the stored draft, for states that only some models and forms produce. */
  async function restage(change) {
    await changeRun(site.services, run.id, (stored) => {
      change(stored.output);
      return stored;
    });
    await site.page.reload();
  }
  return { ...site, run, answerTo, saved, restage };
}

async function reword(page: Page, words: string, next: string) {
  await press(page, `Edit: ${words}`);
  await page.getByLabel("Task").fill(next);
  await press(page, "Keep");
}

async function approve(page: Page) {
  await press(page, "Approve");
  await sees(page, "Saved to your records");
}

describe.each([360, LAPTOP])("at %i pixels", (width) => {
  test("lines are reworded, reassigned, re-dated, ticked, removed and added, and saved as they are shown", async () => {
    const { page, saved, answerTo } = await openDraft({ width });
    await press(page, `Edit: ${REBUILD}`);
    await page.getByLabel("Task").fill("");
    await page.getByLabel("Task").pressSequentially("Rebuild it all");
    await page.getByLabel("Due").fill("2027-01-08");
    expect(await axeFindings(page)).toEqual([]);
    await page.keyboard.press("Enter");
    await sees(answerTo("objectives"), "Rebuild it all (due 2027-01-08)");
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Edit: Rebuild it all");

    await press(page, `Edit: ${SEND}`);
    await page.getByRole("radio", { name: "Maya Okafor" }).check();
    await page.getByRole("checkbox", { name: "Done: Rebuild it all" }).check();
    await sees(region(page, "Notes"), "A tick means done");
    await press(page, "Edit: The confusion matrix");
    await press(page, "Remove");
    await press(page, "Add to Changes to the record");
    await page.getByLabel("Fact").selectOption("Session length");
    await page.getByRole("textbox").fill("30 min");
    await press(page, "Add to Action items");
    await page.getByRole("radio", { name: "Me", exact: true }).check();
    await page.getByLabel("Task").fill("Book a room");
    await approve(page);

    const { notes, report } = await saved();
    expect(notes).toContain("- [x] Maya Okafor: Rebuild it all (due 2027-01-08)");
    expect(notes).toMatch(/- \[ \] Maya Okafor: Send my notes.*\n- \[ \] Dana Whitfield: Book a room\n/);
    expect(notes).toContain("Session length: 30 min");
    expect(notes).not.toContain("- The confusion matrix");
    expect(JSON.stringify(report)).toContain("Rebuild it all (due 2027-01-08)");

    await press(page, "Mark as sent");
    await sees(page, "the report as you sent it");
    expect((await saved()).reportSentAt).toBeDefined();
    await sees(region(page, "Recap for the student"), "Book a room");
    await checkScreen(page, "review-sent");
    expect(await page.getByRole("link", { name: "Open the session" }).getAttribute("href")).toMatch(
      /^#\/sessions\/ses_/,
    );
  });

  test("two tabs lose neither's typing, and neither approves what it has not shown", async () => {
    const { page, newTab, run, saved, answerTo, api } = await openDraft({ width });
    const other = await newTab(`#/runs/${run.id}`);
    await sees(other, REBUILD);
    const release = [];
    for (const [tab, words] of [
      [page, "First wording"],
      [other, "Second wording"],
    ] as const) {
      const held = new Promise((resolve) => release.push(resolve));
      await tab.route("**/edits", (route) => held.then(() => route.continue()));
      await reword(tab, REBUILD, words);
      await answerTo("message", tab)
        .getByRole("button", { name: /Edit|Fill in/ })
        .click();
      await tab.getByRole("textbox").fill(`${words} of the message`);
    }
    release[0]();
    await sees(page, "Edits kept");
    release[1]();
    await sees(other, "Edits from another tab");
    await expect.poll(async () => (await api(`runs/${run.id}`)).notes, { timeout: 20_000 }).toContain("Second wording");

    await press(page, "Approve");
    await sees(page.getByRole("alert"), "also edited in another tab");
    await sees(region(page, "Notes"), "Second wording");
    await approve(page);
    const { notes, report } = await saved();
    expect(notes.match(/\w+ wording/g)).toEqual(["Second wording", "First wording"]);
    expect(report.at(-1).answer).toBe("First wording of the message\n\nSecond wording of the message");
  });
});

test("undo takes back one change at a time, a removed line is put back, and discarding asks first", async () => {
  const { page, run, api } = await openDraft();
  const notes = region(page, "Notes");
  await reword(page, REBUILD, "Start again");
  await press(page, `Edit: ${SEND}`);
  await press(page, "Remove");
  await checkScreen(page, "review-edited");
  await press(page, `Put back: ${SEND}`);
  await press(page, "Undo");
  await sees(notes, "removed");
  await press(page, "Undo");
  await press(page, "Edit: Start again");
  await page.getByLabel("Task").fill("A slip");
  await press(page, "Cancel");
  await sees(page, "Edits kept");
  expect((await api(`runs/${run.id}`)).keptEdits.edits).toEqual([{ line: "line-1", text: "Start again" }]);

  await press(page, "Discard my edits");
  await press(page, "Cancel");
  await sees(notes, "Start again");
  await press(page, "Discard my edits");
  await press(page, "Discard");
  await sees(notes, REBUILD);
  await expect.poll(async () => (await api(`runs/${run.id}`)).notes, { timeout: 20_000 }).toBe(run.notes);
});

test("a due date that does not exist, or an empty line, gets a message and stops the approval", async () => {
  const { page, run, api } = await openDraft();
  await press(page, `Edit: ${REBUILD}`);
  for (const [keys, message] of [
    ["02302027", "not a day on the calendar"],
    ["12250026", "The year must be"],
  ]) {
    await page.getByLabel("Task").focus();
    await page.getByLabel("Due").pressSequentially(keys);
    await press(page, "Approve");
    await sees(page.getByRole("alert"), message);
  }
  await checkScreen(page, "review-editor");
  await page.getByLabel("Task").fill(" ");
  await press(page, "Approve");
  await sees(page.getByRole("alert"), "This line is empty");
  await expect.poll(async () => (await api(`runs/${run.id}`)).notes, { timeout: 20_000 }).toBe(run.notes);
  expect((await api(`runs/${run.id}`)).approvedAt).toBeUndefined();
});

test("edits made offline say so, survive their tab, and reach the server from the next", async () => {
  const { page, newTab, run, api } = await openDraft();
  await page.route("**/edits", (route) => route.abort());
  await reword(page, REBUILD, "Typed on a train");
  await sees(page.getByRole("status"), "Edits not saved yet");
  await checkScreen(page, "review-offline");
  await press(page, "Approve");
  await sees(page.getByRole("alert"), "cannot be reached");
  await page.close();

  const tab = await newTab(`#/runs/${run.id}`);
  await sees(tab, "Edits kept");
  expect((await api(`runs/${run.id}`)).notes).toContain("Typed on a train");
  expect(await tab.evaluate("JSON.stringify(localStorage)")).not.toContain("train");
});

test("a save whose answer was lost does not come back as someone else's edit", async () => {
  const { page, saved } = await openDraft();
  await page.route("**/edits", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await reword(page, REBUILD, "First try");
  await sees(page, "Edits not saved yet");
  await reword(page, "First try", "Second try");
  await approve(page);
  expect((await saved()).notes.match(/\w+ try/g)).toEqual(["Second try"]);
});

test("typing that an approval elsewhere has overtaken is still shown", async () => {
  const { page, run, api } = await openDraft();
  await api(`runs/${run.id}/approve`, {});
  await press(page, `Edit: ${REBUILD}`);
  await page.getByLabel("Task").fill("My own words");
  expect(await page.getByLabel("What you typed").inputValue()).toBe("My own words");
  await checkScreen(page, "review-leftover");
});

test("a quote opens within the talk around it, and no address holds its words", async () => {
  const { page, addresses } = await openDraft();
  const item = region(page, "Notes").getByRole("listitem").filter({ hasText: REBUILD }).first();
  await item.getByText(REBUILD).first().click();
  await item.getByRole("button", { name: "Show the talk around it" }).first().click();
  await sees(item, "how to explain the confusion matrix");
  expect(await item.locator("mark").textContent()).toMatch(/rebuild the pipeline/);
  await item.getByRole("button", { name: "Show more" }).click();
  await sees(item, "turn 1");
  await checkScreen(page, "review-talk");
  expect(addresses.join()).not.toMatch(/pipeline|Maya/i);
});

test("the date and the student change without an upload, and Back says that the draft was replaced", async () => {
  const { page, run, api } = await openDraft();
  await press(page, "Change the student or the date");
  await page.getByLabel("Date", { exact: true }).fill("2026-12-15");
  await checkScreen(page, "review-change");
  await press(page, "Draft again");
  await sees(region(page, "Notes"), "due Fri, Dec 18");

  await page.goBack();
  await sees(page, "A newer draft has replaced this one");
  expect(await page.getByRole("button", { name: /^(Approve|Edit)/ }).count()).toBe(0);
  await checkScreen(page, "review-replaced");
  await press(page, "Open the newer draft");

  await press(page, "Change the student or the date");
  const second = runIdIn(page);
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await press(page, "Draft again");
  await sees(page, "Is this the right student?");
  await page.goBack();
  await sees(page, "A redo of this draft failed");
  await approve(page);
  expect(await api(`runs/${second}`)).toMatchObject({ replaces: run.id, approvedAt: expect.any(String) });
});

test("a new student's name and profile are corrected before they are added", async () => {
  const { page, openRun, api } = await openSite({ width: 360 });
  await openRun("new-student", {
    student: "Priya Ramen",
    transcript: readFileSync(example("new-student-intake.txt"), "utf8"),
  });
  await press(page, "Change the name or the date");
  await page.getByLabel("Name", { exact: true }).fill("Priya Raman");
  await press(page, "Draft again");
  await page.getByRole("heading", { name: "Priya Raman" }).waitFor();
  await press(page, /^Edit: Current project/);
  await page.getByRole("textbox", { name: "Current project" }).fill("Bus delays");
  await checkScreen(page, "review-profile");
  await approve(page);
  const { student } = await api(`runs/${runIdIn(page)}`);
  expect(await api(`students/${student.id}`)).toMatchObject({ name: "Priya Raman", currentProject: "Bus delays" });
});

test("flags follow the edits, a carried item shows its flag, and a hint is quiet and not counted", async () => {
  const { page, restage } = await openDraft();
  await restage(({ sections }) => {
    const [[first, second], [carried]] = ["action-items", "earlier-action-items"].map(
      (id) => sections.find((section) => section.id === id).lines,
    );
    for (const line of [first, carried])
      Object.assign(line, { flagged: true, reasons: [{ code: "x", message: "Nobody said so." }] });
    second.hints = [{ code: "y", message: "The owner may be someone else." }];
  });
  await sees(page, "2 flags to check");
  await sees(page.locator(".part", { hasText: "Earlier action items" }), "Flagged");
  expect(await page.getByText("The owner may be").isVisible()).toBe(false);
  await region(page, "Notes").getByText("worth a look").first().click();
  await sees(page, "The owner may be someone else.");
  await checkScreen(page, "review-flags");

  await region(page, "Flags").getByRole("button", { name: "Remove it" }).first().click();
  await sees(page, "1 flag to check");
  await press(page, "It is right");
  await region(page, "Flags").waitFor({ state: "detached" });
  await press(page, "Undo");
  await sees(page, "1 flag to check");
});

test("a removed objective leaves the report, unless the mentor typed that answer, which is then marked", async () => {
  const { page, answerTo } = await openDraft();
  const objectives = answerTo("objectives");
  await press(page, `Edit: ${REBUILD}`);
  await press(page, "Remove");
  await sees(objectives, "follows your notes");
  expect(await objectives.textContent()).not.toContain(REBUILD);

  await press(page, "Undo");
  await objectives.getByRole("button", { name: "Edit" }).click();
  await objectives.getByRole("textbox").fill("Rebuild it, in my words");
  await press(page, `Edit: ${REBUILD}`);
  await press(page, "Remove");
  await sees(objectives, "Your own answer was left as it is");
  await sees(objectives, "Rebuild it, in my words");
  await checkScreen(page, "review-report-marked");
  await objectives.getByRole("button", { name: "The answer is right" }).click();
  await objectives.getByText("Check before sending").waitFor({ state: "detached" });
});

test("the report shows each kind of question, and what is still to be filled in", async () => {
  const { page, restage, saved } = await openDraft();
  const blank = { answer: "", limit: 200, flagged: false, lines: [] };
  await restage((output) => {
    output.report = [
      { ...blank, id: "pace", question: "Is the student on track?", kind: "choice", options: ["On track", "At risk"] },
      { ...blank, id: "staff", question: "Anything for staff?", kind: "mentor", forStudent: false },
    ];
  });
  await sees(page, "2 answers to fill in");
  const staff = page.getByRole("article", { name: "Anything for staff?" });
  expect(await staff.innerText()).toMatch(/Still to fill in\s+Only you answer this\s+Not for the student/);
  await checkScreen(page, "review-kinds");

  await page.getByRole("radio", { name: "At risk" }).check();
  await press(page, "Fill in");
  await staff.getByRole("textbox").fill("Needs a laptop.");
  await approve(page);
  expect((await saved()).report.map(({ answer }) => answer)).toEqual(["At risk", "Needs a laptop."]);
});

test("a waiting draft of the first release is read as lines with quotes, edited as text, and approved", async () => {
  const { page, restage, saved } = await openDraft();
  const [{ draft, notes, report, claims, checks }] = frozenJson("v1", "runs-as-shown.json");
  await restage((output) =>
    Object.assign(output, { draft, notes, report, claims, checks, sections: undefined, about: undefined }),
  );
  await region(page, "Notes").getByText(REBUILD).first().click();
  await sees(region(page, "Notes"), "Please rebuild the pipeline by Friday");
  await sees(page, "Which project will you start with?");
  expect(await page.locator("main").innerText()).not.toMatch(/##|\\/);
  await checkScreen(page, "review-first-release");

  await press(page, "Edit the notes");
  await page.getByLabel("Notes, as text").fill(`${notes}\n- My own words`);
  await approve(page);
  await sees(region(page, "Notes"), "My own words");
  expect((await saved()).notes).toMatch(/Rebuild the pipeline.*My own words/s);
});

test("at 320 pixels with large text, no label or line breaks inside a word", async () => {
  const { page } = await openDraft({ width: 320 });
  await reword(page, REBUILD, `See https://example.com/${"long".repeat(40)}`);
  await press(page, `Edit: ${SEND}`);
  await page.evaluate("document.documentElement.style.fontSize = '150%'");
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/review-large.png`, fullPage: true });
  const broken = await page.evaluate(() =>
    [...document.querySelectorAll("main :is(button, .badge, .segments label, .bullet .words)")].flatMap((control) =>
      [...control.childNodes].flatMap((node) =>
        [...(node.nodeValue ?? "").matchAll(/\w+/g)].flatMap(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          return range.getClientRects().length > 1 ? word : [];
        }),
      ),
    ),
  );
  expect(broken).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
});
