import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkScreen } from "./check-screen.ts";
import { example, LAPTOP, openSite, PHONE, press, region, runIdIn, sees, TOKEN } from "./site.ts";

const SECOND_SESSION = `WEBVTT

00:00:05.000 --> 00:00:12.000
Dana Whitfield: Welcome back, Priya. How did you get on with the notebook?

00:01:15.000 --> 00:01:30.000
Priya Raman: I loaded the bus data and made my first chart of delays by hour.

00:01:31.000 --> 00:01:35.000
Dana Whitfield: Good. What comes next?

00:12:40.000 --> 00:12:50.000
Priya Raman: I'll write up my three questions by Friday.

00:12:51.000 --> 00:12:55.000
Dana Whitfield: Great, see you next week.
`;

test.for([PHONE, LAPTOP])("a mentor does a whole week at %i pixels", { timeout: 180_000 }, async (width) => {
  const { page, api, passDays, addresses } = await openSite({ width });
  // checkScreen covers both widths, so once is enough.
  const look = (name: string) => (width === PHONE ? checkScreen(page, name) : undefined);
  await sees(page, "Nothing is waiting");
  await look("today-empty");

  await press(page, "New student");
  await page.getByLabel("Name").fill("Priya Raman");
  await page.getByLabel("Paste a transcript").fill(readFileSync(example("new-student-intake.txt"), "utf8"));
  await look("form-new-student");
  await press(page, "Draft the profile");
  await sees(region(page, "Notes"), "Path: Data Science");
  await look("review-new-student");
  await press(page, "Approve");
  await sees(page, "Saved to your records");

  passDays(7);
  await press(page, "Get the next brief");
  await expect.poll(() => page.getByLabel("Date").inputValue(), { timeout: 20_000 }).toBe("2026-12-29");
  expect(await page.getByRole("radio", { name: "Priya Raman" }).isChecked()).toBe(true);
  await look("form-brief");
  await press(page, "Make the brief");
  await sees(page, /manager.*open for 7 days/);
  await look("brief");

  await press(page, "Write up a session");
  await page
    .getByLabel("Add a file")
    .setInputFiles({ name: "session.vtt", mimeType: "text/vtt", buffer: Buffer.from(SECOND_SESSION) });
  await look("form-session");
  await press(page, "Draft the notes");
  const item = region(page, "Notes").getByRole("group").filter({ hasText: "three questions" }).first();
  await sees(item, /due Fri, Jan 1\b/);
  await item.locator("summary").click();
  await sees(item, "Priya Raman · 12:40 · turn 4");
  await sees(item.getByRole("blockquote"), "write up my three questions by Friday");

  await press(page, "Add to Action items");
  await page.getByLabel("Task").fill("Bring a route map");
  await look("review-editing");
  await press(page, "Approve");
  await sees(page, "Saved to your records");
  await look("review-saved");
  expect((await api(`runs/${runIdIn(page)}`)).notes).toContain("- [ ] Priya Raman: Bring a route map");

  // The date is still today's, and the brief must include the notes approved a moment ago.
  await press(page, "Get the next brief");
  await press(page, "Make the brief");
  await page.getByRole("heading", { name: "Read first" }).waitFor();
  await sees(page, "Bring a route map");

  await press(page, "See the trace");
  await sees(page, "get_latest_session_notes");
  await sees(page, "Model call 1");
  await look("trace");
  await press(page, "All of this student’s runs");
  await sees(page, "Last 4 completed runs");
  expect(addresses.join()).not.toMatch(/priya|raman|token/i);
});

test("from the open page, a draft takes three actions", async () => {
  const { page } = await openSite();

  await page.getByLabel("Write up a session").setInputFiles(example("maya-okafor.vtt"));
  await page.getByRole("radio", { name: "Maya Okafor" }).check();
  await press(page, "Draft the notes");

  await sees(region(page, "Notes"), "Action items");
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Maya Okafor");
  await checkScreen(page, "review");
});

function isFocusCovered() {
  const bar = document.querySelector(".action-bar, .submit");
  const focused = document.activeElement;
  if (!bar || !focused || focused.compareDocumentPosition(bar) !== Node.DOCUMENT_POSITION_FOLLOWING) return false;
  return focused.getBoundingClientRect().top >= bar.getBoundingClientRect().top;
}

test("the keyboard alone signs in, drafts, opens a quote and approves", async () => {
  const { page } = await openSite({ width: LAPTOP, signedIn: false });
  const { keyboard } = page;
  async function tabTo(selector: string) {
    await page.locator(selector).first().waitFor();
    for (let presses = 0; (await page.locator(selector).and(page.locator(":focus-visible")).count()) === 0; presses++) {
      expect(presses, `Tab never reached ${selector}`).toBeLessThan(80);
      await keyboard.press("Tab");
      expect(await page.evaluate(isFocusCovered), "the focus is under a bar").toBe(false);
    }
  }

  await tabTo("[type=password]");
  await keyboard.type(`${TOKEN}\n`);
  await tabTo("a:text('Paste notes')");
  await keyboard.press("Enter");
  await page.getByRole("radio", { name: "José Álvarez" }).waitFor();
  await tabTo("[type=search]");
  await keyboard.type("jose");
  await tabTo("textarea");
  await keyboard.insertText(readFileSync(example("jose-alvarez.txt"), "utf8"));
  await tabTo("[type=submit]");
  await keyboard.press("Enter");

  await tabTo("[aria-label=Notes] summary");
  await keyboard.press("Enter");
  await sees(region(page, "Notes"), "Show the talk around it");
  await tabTo("button:text('Redo')");
  await keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await keyboard.press("Escape");
  expect(await page.locator(":focus").textContent()).toBe("Redo");
  await tabTo("button:text('Approve')");
  await keyboard.press("Enter");
  await sees(page.locator(":focus"), "Saved to your records");
});
