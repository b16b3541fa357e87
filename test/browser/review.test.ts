import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scriptedModel } from "../../shared/agent/models/scripted.ts";
import { sampleReply, sampleSession } from "../support/answers.ts";
import { checkScreen } from "./check-screen.ts";
import {
  concernAndFlagsModel,
  forgetfulModel,
  overruledModel,
  sessionWithConcern,
  withholdingModel,
} from "./drafts.ts";
import { example, openSite, press, region, runIdIn, sees } from "./site.ts";

const jose = { student: "jose", transcript: readFileSync(example("jose-alvarez.txt"), "utf8") };

test("concerns and flags come first, marked private, and the concern is nowhere else", async () => {
  const { page, openRun } = await openSite({ model: concernAndFlagsModel() });
  await openRun("post-session", sessionWithConcern);

  const order = await page.getByRole("region").evaluateAll((all) => all.map((each) => each.ariaLabel));
  expect(order).toEqual(["Concerns", "Flags", "Notes", "Report"]);
  expect(await region(page, "Concerns").innerText()).toMatch(/Private.*My landlord is evicting me/s);
  expect(await region(page, "Flags").innerText()).toMatch(/Private.*Recall is 93 percent.*about 60 percent/s);
  const elsewhere = await page.locator("section:not([aria-label=Concerns])").allTextContents();
  expect(elsewhere.join()).not.toContain("landlord");
  await sees(region(page, "Report"), "Check before sending");
  await checkScreen(page, "review-concern");

  await press(page, "Today");
  await sees(region(page, "Waiting for approval"), "1 concern");
  await sees(region(page, "Waiting for approval"), "2 flags");
});

test("every quote of every claim can be opened", async () => {
  const { page, openRun } = await openSite();
  const transcript = readFileSync(example("new-student-intake.txt"), "utf8");
  for (const [workflow, fields] of [
    ["post-session", jose],
    ["new-student", { student: "Priya Raman", transcript }],
  ] as const) {
    const { claims, student } = await openRun(workflow, fields);
    await page.getByRole("heading", { name: student.name }).waitFor();
    const quotes = claims.flatMap(({ evidence }) => evidence.map(({ quote }) => `“${quote}”`));
    expect(quotes.length).toBeGreaterThan(5);
    expect((await page.locator("details blockquote").allTextContents()).sort()).toEqual(quotes.sort());
  }
});

test("a report answer is copied alone, and its length is counted as it is edited", async () => {
  const { page, openRun } = await openSite();
  const [{ question, answer, limit }] = (await openRun("post-session", jose)).report;
  const shown = page.getByRole("article", { name: question });
  const copied = async () => {
    await shown.getByRole("button", { name: "Copy" }).click();
    await sees(shown, "Copied");
    return page.evaluate("navigator.clipboard.readText()");
  };

  await press(page, "Skip to the report");
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Report");
  await sees(shown, `${[...answer].length} of ${limit}`);
  expect(await copied()).toBe(answer);

  await shown.getByRole("button", { name: "Edit" }).click();
  await shown.getByRole("textbox").fill("🎉".repeat(limit + 2));
  await sees(shown, `${limit + 2} of ${limit}, 2 over`);
  expect(await copied()).toBe("🎉".repeat(limit + 2));
});

test("ticking an item changes that line of the notes and no other", async () => {
  const { page, openRun, api } = await openSite();
  const { id, notes } = await openRun("post-session", jose);
  await page.getByRole("checkbox", { checked: false }).first().click();
  await press(page, "Approve");
  await sees(page, "Saved to your records");

  expect((await api(`runs/${id}`)).notes).toBe(notes.replace("- [ ]", "- [x]"));
  expect(await page.getByRole("checkbox").count()).toBe(0);
});

test("a namesake added since the draft is a choice, and the two are then told apart", async () => {
  const { page, openRun, api } = await openSite();
  const priya = { student: "Priya Raman", transcript: readFileSync(example("new-student-intake.txt"), "utf8") };
  const first = await api("new-student", priya);
  await openRun("new-student", { ...priya, rerun: true });
  await api(`runs/${first.id}/approve`, {});

  await press(page, "Approve");
  await press(page, "Add as someone else");
  await press(page, "Get the next brief");
  await page.getByRole("radio", { name: /^Priya Raman \(\w{4}\)$/, checked: true }).waitFor();
  expect(await page.getByRole("radio", { name: "Priya Raman" }).count()).toBe(2);
});

test("a brief that was made before a change says so, above its text and in the list", async () => {
  const { page, api, openRun } = await openSite();
  await openRun("pre-session", { student: "Hana Sato" });
  expect(await page.getByText("out of date").count()).toBe(0);
  await api("post-session", { student: "Hana Sato", attendance: "no-show", approve: true });

  await page.reload();
  await sees(page.getByRole("status"), "This brief is out of date");
  await checkScreen(page, "brief-out-of-date");
  await press(page, "Today");
  await sees(region(page, "Briefs ready"), "Out of date");
});

test("a redo gives the model the instruction, and takes the first draft's place on Today", async () => {
  let asked = "";
  const second = (request) => {
    asked = JSON.stringify(request);
    return sampleReply({ actionItems: [] });
  };
  const { page, openRun } = await openSite({ model: scriptedModel([sampleReply(), second]) });
  await openRun("post-session", { ...sampleSession, transcript: String(sampleSession.transcript) });

  await press(page, "Redo");
  await page.getByLabel("What should be different?").fill("Leave out the homework");
  await checkScreen(page, "redo");
  await press(page, "Draft again");
  await sees(region(page, "Notes"), "None agreed.");
  expect(asked).toContain("Leave out the homework");

  await press(page, "Today");
  await sees(region(page, "Earlier"), "Replaced");
  expect(await region(page, "Waiting for approval").getByRole("link").count()).toBe(1);
});

test("a redo that misses a concern does not hide the draft that found it", async () => {
  const { page, api } = await openSite({ model: forgetfulModel() });
  const { id } = await api("post-session", sessionWithConcern);
  expect(await api(`runs/${id}/redo`, {})).toMatchObject({ status: "completed", concerns: [] });
  await page.reload();

  await sees(region(page, "Waiting for approval"), "1 concern");
  expect(await region(page, "Waiting for approval").getByRole("link").count()).toBe(2);
});

test("a concern shows what was left out, and one press overrules it", async () => {
  const { page, openRun } = await openSite({ model: overruledModel() });
  await openRun("post-session", sessionWithConcern);
  const concerns = region(page, "Concerns");
  await concerns.getByText(/^See the .* left out$/).click();
  await sees(concerns.getByRole("group"), "not been sleeping");
  await sees(concerns, "Others may still hint at this");

  await press(page, "Overrule, and draft from everything");
  await sees(concerns, "nothing was kept from the writer");
  expect(await concerns.innerText()).not.toMatch(/left out|Overrule,/);
  await checkScreen(page, "review-overruled");
});

test("notes that were withheld can be written by the mentor", async () => {
  const { page, openRun, api } = await openSite({ model: withholdingModel() });
  const { id } = await openRun("post-session", sessionWithConcern);
  await sees(page, "No notes were drafted");
  await checkScreen(page, "review-withheld");

  await sees(region(page, "Report"), "Still to fill in");
  await press(page, "Add to Topics");
  await page.getByLabel("Words").fill("Short session.");
  await press(page, "Approve");
  await sees(page, "Saved to your records");
  expect((await api(`runs/${id}`)).notes).toBe("Attendance: held\n\n## Topics\n\n- Short session.");
});

test("a second set of notes for one session is a choice", async () => {
  const { page, openRun, api } = await openSite();
  await api(`runs/${(await api("post-session", jose)).id}/approve`, {});
  await openRun("post-session", { ...jose, rerun: true });

  await press(page, "Approve");
  await sees(page, "already saved for this session");
  expect(await page.evaluate("scrollY"), "the mentor keeps their place").toBe(0);
  await checkScreen(page, "approve-guard");
  await press(page, "Replace them");
  await sees(page.getByRole("dialog"), "saved notes are removed");
  await press(page, "Cancel");
  await press(page, "Add these below them");
  await sees(page, "Saved to your records");
  expect((await api(`runs/${runIdIn(page)}`)).approvedAt).toBeDefined();
});

test("a run is deleted after confirmation, and its link then says so", async () => {
  const { page, openRun, api } = await openSite();
  const { id, viewUrl } = await openRun("post-session", jose);
  await press(page, "Delete this run");
  await checkScreen(page, "delete");
  await press(page, "Delete");
  await page.getByRole("heading", { name: "Today", level: 1 }).waitFor();
  expect((await api(`runs/${id}`)).error.code).toBe("run_not_found");

  await page.goto(viewUrl);
  await sees(page, "This run is gone");
  await checkScreen(page, "run-gone");
});
