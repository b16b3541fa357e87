import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { shippedPath } from "../../shared/base/package-root.ts";
import { checkScreen } from "./check-screen.ts";
import { unreliableModel } from "./drafts.ts";
import { example, openSite, press, region, runIdIn, sees, TOKEN } from "./site.ts";

const transcript = readFileSync(example("jose-alvarez.txt"), "utf8");
const heading = (page: Page) => page.getByRole("heading", { level: 1 }).textContent();

test.for(["drop", "paste"])("a transcript can come by %s on Today", async (way) => {
  const { page } = await openSite();
  await sees(page, "Nothing is waiting");
  await page.evaluate(
    ([way, text]) => {
      const data = new DataTransfer();
      if (way === "drop") data.items.add(new File([text], "jose.txt"));
      else data.setData("text/plain", text);
      const init = { bubbles: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(way === "drop" ? new DragEvent(way, init) : new ClipboardEvent(way, init));
    },
    [way, transcript],
  );
  await page.getByRole("radio", { name: "José Álvarez" }).check();
  await press(page, "Draft the notes");
  await sees(region(page, "Notes"), "loading and error states");
});

test("what was typed survives an error and closing the tab, and is not carried to another student", async () => {
  const { page, newTab, api } = await openSite();
  await press(page, "Paste notes");
  await press(page, "Draft the notes");
  await sees(page.getByRole("alert"), "Pick a student");
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await page.getByLabel("Paste a transcript").fill("Too short.");
  await page.getByLabel("Date").fill("2026-12-18");
  await press(page, "Draft the notes");
  await sees(page.getByRole("alert"), "100");
  await checkScreen(page, "form-error");
  await page.close();

  const tab = await newTab("#/post-session");
  expect(await tab.getByLabel("Paste a transcript").inputValue()).toBe("Too short.");
  expect(await tab.getByLabel("Date").inputValue()).toBe("2026-12-18");
  expect(await tab.getByRole("radio", { name: "Hana Sato" }).isChecked()).toBe(true);

  const other = await newTab(`#/post-session/${(await api("students")).items[0].id}`);
  expect(await other.getByLabel("Paste a transcript").inputValue()).toBe("");
  await other.getByLabel("Paste a transcript").fill("About someone else.");
  await tab.reload();
  expect(await tab.getByLabel("Paste a transcript").inputValue()).toBe("Too short.");
});

test.for([
  ["a recording", 4 * 1024 * 1024 + 1, "over 4 MB"],
  ["an empty file", 0, "That file is empty"],
] as const)("%s is refused before it is uploaded", async ([, size, message]) => {
  const { page, addresses } = await openSite();
  const buffer = Buffer.alloc(size);
  await page.getByLabel("Write up a session").setInputFiles({ name: "call.mp4", mimeType: "video/mp4", buffer });
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await press(page, "Draft the notes");
  await sees(page.getByRole("alert"), message);
  expect(addresses.join()).not.toContain("/v1/post-session");
});

test("progress shows, and a run whose tab was closed turns up on Today", async () => {
  const { model, hold } = unreliableModel();
  const { page, newTab } = await openSite({ model });
  const release = hold();
  await page.getByLabel("Write up a session").setInputFiles(example("jose-alvarez.txt"));
  await page.getByRole("radio", { name: "José Álvarez" }).check();
  await press(page, "Draft the notes");
  await sees(page, "Drafting and checking");
  await checkScreen(page, "progress");
  await page.close();

  const tab = await newTab();
  await sees(region(tab, "In progress"), "José Álvarez");
  release();
  await sees(region(tab, "Waiting for approval"), "José Álvarez");
});

test("progress resumes by itself after the connection drops", async () => {
  const { model, hold } = unreliableModel();
  const { page, api } = await openSite({ model });
  const release = hold();
  await page.goto((await api("post-session?wait=0", { student: "jose", transcript })).viewUrl);
  await page.getByRole("progressbar").waitFor();
  await page.context().setOffline(true);
  await sees(page.getByRole("alert"), "cannot be reached");
  release();
  await page.context().setOffline(false);
  await sees(region(page, "Notes"), "Action items");
});

test.for([
  ["Cancelled", "cancelled", "Cancelled session"],
  ["Late cancellation", "late-cancelled", "Late cancellation"],
  ["No-show", "no-show", "No-show"],
  ["Rescheduled", "rescheduled", "Rescheduled session"],
])("a session marked %s needs no transcript", async ([label, attendance, title]) => {
  const { page, api } = await openSite();
  await press(page, "Paste notes");
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await page.getByRole("radio", { name: label }).check();
  await press(page, "Draft the record");
  await press(page, "Approve");
  await sees(page, "Saved to your records");
  expect(await api(`runs/${runIdIn(page)}`)).toMatchObject({
    attendance,
    date: "2026-12-22",
  });
  await press(page, "Today");
  await sees(region(page, "Earlier"), title);
});

test("an ambiguous name becomes a choice, and leaves no failure behind", async () => {
  const { page } = await openSite();
  await press(page, "Get a brief");
  await page.getByRole("radio", { name: "Hana Sato" }).waitFor();
  await page.getByLabel("Search students").fill("maya");
  expect(await page.getByRole("radio").count()).toBe(2);
  await press(page, "Make the brief");
  await sees(page, "Which student did you mean?");
  await checkScreen(page, "ambiguous");

  await press(page, "Use Maya Lindqvist");
  await sees(page, "Read first");
  await press(page, "Today");
  await sees(region(page, "Briefs ready"), "Maya Lindqvist");
  expect(await region(page, "Failed").count()).toBe(0);
});

test("an unknown name is corrected from the whole roster", async () => {
  const { page, openRun } = await openSite();
  await openRun("post-session", { student: "Zebedee", transcript });
  await page.getByRole("radio", { name: "José Álvarez" }).check();
  await checkScreen(page, "not-found");
  await press(page, "Continue with this student");
  await sees(region(page, "Notes"), "Action items");
  expect(await heading(page)).toBe("José Álvarez");
});

test.for([
  ["Use José Álvarez", "José Álvarez"],
  ["It is Hana Sato, continue", "Hana Sato"],
])("another student's transcript is a choice: %s", async ([choice, student]) => {
  const { page, openRun } = await openSite();
  await openRun("post-session", { student: "Hana Sato", transcript });
  await sees(page, "speakers include José Álvarez, and not Hana Sato");
  await press(page, choice);
  await sees(region(page, "Notes"), "Action items");
  expect(await heading(page)).toBe(student);
});

test("a new student who is on the roster becomes a session, with the same transcript, even after a reload", async () => {
  const { page } = await openSite();
  await press(page, "New student");
  await page.getByLabel("Name").fill("José Álvarez");
  await page.getByLabel("Paste a transcript").fill(transcript);
  await press(page, "Draft the profile");
  await sees(page, "already one of your students");
  await checkScreen(page, "student-exists");

  await page.reload();
  await press(page, "Write it up as a session with José Álvarez");
  await sees(region(page, "Notes"), "Earlier action items");
  await press(page, "Today");
  await region(page, "Waiting for approval").waitFor();
  expect(await region(page, "Failed").count()).toBe(0);
});

async function openPlainForm() {
  const { page, origin } = await openSite();
  await sees(page, "Nothing is waiting");
  await page.goto(pathToFileURL(shippedPath("docs", "form.html")).href);
  await page.locator("form").evaluate((form: HTMLFormElement, origin) => {
    form.action = origin + new URL(form.action).pathname;
  }, origin);
  await page.getByLabel("Student").fill("jose");
  await page.getByLabel("Token").fill(TOKEN);
  return { page, origin };
}

test.for([
  [0, "The file is empty"],
  [6_000_000, "over 4 MB"],
  [undefined, "A transcript is required"],
] as const)("the plain form says what is wrong with a file of %s bytes", async ([size, message]) => {
  const { page } = await openPlainForm();
  const files = size === undefined ? [] : [{ name: "call.vtt", mimeType: "text/vtt", buffer: Buffer.alloc(size, "a") }];
  await page.getByLabel("Transcript").setInputFiles(files);
  await press(page, "Draft the notes");
  await sees(page, message);
});

test("the plain form, kept as a file, lands on the draft", async () => {
  const { page, origin } = await openPlainForm();
  await checkScreen(page, "plain-form");
  await page.getByLabel("Transcript").setInputFiles(example("jose-alvarez.txt"));
  await press(page, "Draft the notes");
  await sees(region(page, "Notes"), "Action items");
  expect(page.url()).toBe(`${origin}/#/runs/${runIdIn(page)}`);
});
