import { expect, test } from "vitest";
import { receiveTranscript } from "../../shared/runs/arrivals/receive.ts";
import { talk } from "../shared/runs/arrivals/setup.ts";
import { checkScreen } from "./check-screen.ts";
import { SMALL_PHONE } from "./desk.ts";
import { openSite, press, region, sees } from "./site.ts";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a meeting that waits is claimed on Today, and a file that is no transcript is forgotten there", async () => {
  const { page, services, api } = await openSite({ width: SMALL_PHONE });
  const receive = (arrival) =>
    receiveTranscript(services, { send: async () => {} }, arrival, new AbortController().signal);
  await receive({ source: "zoom", key: "1", title: "<b>Catch-up</b> with Hana Sato", file: talk("Sam Reed") });
  await receive({ source: "folder", key: "2", fileName: "shopping.txt", file: "Milk" });
  await page.reload();
  await sees(region(page, "Arrived, not drafted"), "<b>Catch-up</b>");
  await page
    .locator("input[type=file]")
    .setInputFiles([
      file("2026-12-15.txt", talk("Idris Haddad")),
      file("empty.txt", ""),
      file("unclear.txt", `Date: 03/04/2026\n\n${talk("Wren Callahan")}`),
    ]);
  await sees(region(page, "Your files"), "That file is empty");
  await page.getByRole("link", { name: "Open: unclear.txt" }).waitFor();
  await checkScreen(page, "arrivals");
  await press(page, "Forget: shopping.txt");
  await press(page, "Forget it");
  await page.getByText("shopping.txt").waitFor({ state: "detached" });
  await press(page, /^Choose the student/);
  await page.getByRole("radio", { name: "Hana Sato" }).waitFor();
  await checkScreen(page, "arrivals-claim");
  await press(page, "Draft the notes");
  await sees(region(page, "Notes"), "cleaned notebook");
  expect((await api("arrivals")).items).toEqual([]);
  expect((await api("runs")).items.map(({ student, date, status }) => [student.name, date, status])).toEqual([
    ["Hana Sato", "2026-12-22", "completed"],
    ["Wren Callahan", "2026-12-22", "failed"],
    ["Idris Haddad", "2026-12-15", "completed"],
  ]);
});

test("the form needs no student or date, and asks for what the file leaves unclear", async () => {
  const { page, api } = await openSite({ width: SMALL_PHONE });
  await press(page, "Paste notes");
  await page.getByRole("radio", { name: "Hana Sato" }).waitFor();
  await page.getByLabel("Paste a transcript").fill(`Date: 03/04/2026\n\n${talk("Maya")}`);
  await checkScreen(page, "arrivals-form");
  await press(page, "Draft the notes");
  await press(page, "Use Maya Okafor");
  await sees(page, "Which day was it?");
  await checkScreen(page, "arrivals-day");
  await press(page, /Mar 4/);
  await sees(region(page, "Notes"), "cleaned notebook");
  expect((await api("runs")).items).toMatchObject([{ student: { name: "Maya Okafor" }, date: "2026-03-04" }]);
});

test("a button drafts from Notion, under that profile only", async () => {
  const button = { name: "Draft from the transcript in Notion" };
  const own = await openSite();
  await press(own.page, "Paste notes");
  await own.page.getByRole("radio", { name: "Hana Sato" }).waitFor();
  expect(await own.page.getByRole("button", button).count()).toBe(0);

  const { page, services } = await openSite({ width: SMALL_PHONE, profile: "notion" });
  const { openStore } = services;
  const keptTranscript = async (_, when) => ({ when, text: talk("Hana Sato") });
  services.openStore = async (use) => ({ ...(await openStore(use)), keptTranscript });
  await press(page, "Paste notes");
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await checkScreen(page, "arrivals-notion");
  await press(page, button.name);
  await sees(region(page, "Notes"), "cleaned notebook");
});
