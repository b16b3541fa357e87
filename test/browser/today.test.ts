import { expect, test } from "vitest";
import { AppError } from "../../shared/base/errors.ts";
import { checkBothThemes, checkLargeText, openDesk, ROSTER, SMALL_PHONE } from "./desk.ts";
import { LAPTOP, press, region, sees } from "./site.ts";

const LONG = { timeout: 240_000 };

test.for([
  [SMALL_PHONE, "own"],
  [LAPTOP, "notion"],
] as const)("a mentor works through Today at %i pixels, on %s", LONG, async ([width, store]) => {
  const { page, add, passDays, api, draft, approve, newTab, addresses } = await openDesk(width, store);
  await sees(page, "Add your first student");
  await checkBothThemes(page, "today-empty");

  const ana = await add("Ana Lima", { meets: "Tuesdays 7 PM", sessionMinutes: "45" });
  await add("Ben Ode", { meets: "Thursdays" });
  await page.reload();
  await press(page, "Make brief: Ana Lima, 19:00");
  await page.getByRole("link", { name: "See the trace" }).waitFor();
  await press(page, "Today");
  await sees(region(page, "Today’s sessions"), "Brief ready");
  await press(page, /^Skip: Ben Ode, Thu, Dec 24.*no time set/);
  await sees(region(page, "Next six days"), "Skipped");
  expect(await page.locator(":focus").textContent()).toBe("Undo");
  await sees(region(await newTab(), "Next six days"), "Skipped");
  await checkBothThemes(page, "today-skipped");

  passDays(3);
  await page.reload();
  const notWrittenUp = region(page, "Not written up");
  await notWrittenUp.waitFor();
  expect(await notWrittenUp.getByRole("link").count()).toBe(1);
  await press(page, /^Dismiss: Ana Lima/);
  await sees(notWrittenUp, "Dismissed");
  await page.reload();
  await page.getByText("Dismissed (1)").click();
  await press(page, /^Undo: Ana Lima/);
  await page.getByRole("button", { name: /^Dismiss: Ana Lima/ }).waitFor();
  await page.reload();
  await notWrittenUp.getByRole("link").click();
  expect(page.url()).toContain(`/post-session/${ana.id}/2026-12-22T19:00`);

  const run = await draft("Ana", "2026-12-22");
  await press(page, "Today");
  await sees(region(page, "Waiting for approval"), "Ana Lima");
  await sees(page, "Next six days");
  expect(await notWrittenUp.count()).toBe(0);
  const { sessionId } = await approve(run, { notes: "- [ ] Mentor: Send the <b>slides</b> (due 2026-12-24)" });
  await page.reload();
  expect(await region(page, "Reports to send").getByRole("link").getAttribute("href")).toBe(`#/sessions/${sessionId}`);
  await sees(region(page, "Your promises"), "Overdue");
  const openItems = async () => (await api("items")).items.length;
  await page.getByLabel("Done: Send the <b>slides</b>").click();
  await sees(region(page, "Your promises"), /^Done$/);
  expect(await openItems()).toBe(0);
  await page.getByLabel("Done: Send the <b>slides</b>").click();
  await sees(region(page, "Your promises"), "Overdue");
  expect(await openItems()).toBe(1);
  expect(addresses.join()).not.toMatch(/\bana\b|lima/i);
});

test.for([SMALL_PHONE, LAPTOP])("a busy Today stays readable at %i pixels", LONG, async (width) => {
  const { page, api, add, passDays, writeUp, draft, brief } = await openDesk(width);
  await api("students/import", { file: ROSTER });
  await add("Maximiliana Featherstone-Cholmondeley de la Cruz", { meets: "Tuesdays 9 AM" });
  passDays(7);
  await writeUp(
    "Grace",
    "2026-12-23",
    "- [ ] Mentor: Look through the pull request and say whether the tests cover the retry path (due 2026-12-28)\n- [ ] Mentor: Send the slides",
  );
  await draft("Dev", "2026-12-26");
  await brief("Maximiliana", { date: "2026-12-29 09:00" });
  await brief("Hamid", { date: "2026-12-29 19:00" });
  await api("pre-session", { student: "Nobody" });
  await page.reload();
  await sees(page, /Elena Rossi: .*does not say which weeks/);
  await sees(region(page, "Failed"), "No student is called");
  await checkBothThemes(page, "today-long");

  await press(page, "Skip days");
  await page.getByLabel("First day").fill("2027-01-05");
  await page.getByLabel("Last day").fill("2027-01-08");
  await checkBothThemes(page, "today-skip-days");
  await press(page, "Skip them");
  await press(page, "Week after");
  const nextWeek = page.getByRole("region", { name: /^Seven days from Tue, Jan 5/ });
  await sees(nextWeek, "Skipped");
  expect(await nextWeek.getByText("Skipped").count()).toBe(9);
  await press(page, "Week before");
  await region(page, "Today’s sessions").waitFor();
  if (width === SMALL_PHONE) await checkLargeText(page, "today");
});

test.for([SMALL_PHONE, LAPTOP])("Today says what it could not read or save, at %i pixels", LONG, async (width) => {
  const { page, add, draft, services } = await openDesk(width);
  await add("Ana Lima", { meets: "Wednesdays 7 PM" });
  await add("Ben Ode", { meets: "Thursdays 7 PM" });
  await draft("Ana", "2026-12-16");
  const { openStore } = services;
  const down = () => Promise.reject(new AppError("notion_unavailable", "Notion is not answering. Try again later."));

  const slow = async () => ({ sessions: [], incomplete: false, unread: 1 });
  services.openStore = async (use) => ({ ...(await openStore(use)), sessions: slow });
  await page.reload();
  await sees(page, "Still reading");
  await sees(region(page, "Next six days"), "Ben Ode");
  services.openStore = openStore;
  await page.getByText("Still reading").waitFor({ state: "detached" });

  services.openStore = down;
  await press(page, /^Skip: Ben Ode/);
  await sees(region(page, "Next six days").getByRole("alert"), "Notion is not answering");
  await checkBothThemes(page, "today-not-saved");
  await page.reload();
  await sees(page.getByRole("alert"), "Notion is not answering");
  await sees(region(page, "Waiting for approval"), "Ana Lima");
  expect(await page.getByText(/Nothing is waiting|No sessions/).count()).toBe(0);
  await checkBothThemes(page, "today-failed");
  services.openStore = openStore;
  await press(page, "Try again");
  await sees(region(page, "Next six days"), "Ben Ode");
});
