import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AppError } from "../../shared/base/errors.ts";
import { checkBothThemes, checkLargeText, openDesk, SMALL_PHONE } from "./desk.ts";
import { LAPTOP, press, region, sees } from "./site.ts";

test.for([
  [SMALL_PHONE, "own"],
  [LAPTOP, "notion"],
] as const)("a mentor adds up a month at %i pixels, on %s", { timeout: 240_000 }, async ([width, store]) => {
  const { page, add, writeUp, draft, approve, open, services } = await openDesk(width, store);
  await press(page, "Hours");
  await sees(page, "No sessions this month");
  await checkBothThemes(page, "hours-empty");

  const programme = "The Northern Institute of Cloud Operations";
  await add("Tomasz Wiśniewski", { rate: "£35", payer: programme, sessionMinutes: "45" });
  await add("Aiko Mori", { rate: "5000 JPY/hour", sessionMinutes: "50" });
  const rob = await add("Rob Ellis", { payer: "=Private" });
  const first = await writeUp("Tomasz", "2026-11-03", "Talked.");
  for (const student of ["Tomasz", "Aiko", "Rob"]) await writeUp(student, "2026-11-10", "Talked.");
  await approve(await draft("Tomasz", "2026-11-17", { attendance: "no-show" }));
  const practice = await open();
  const imported = {
    when: { date: "2026-11-02" },
    attendance: "held",
    lines: [],
    savedBy: [`import_${"0".repeat(20)}`],
  };
  await practice.store.saveSession(
    (await practice.store.roster()).find(({ id }) => id === rob.id),
    imported,
  );

  await press(page, "Nov");
  await sees(page, "November 2026");
  await sees(region(page, "Totals").getByRole("listitem").filter({ hasText: programme }), "£70.00");
  await sees(region(page, "Totals"), "¥4,167");
  await sees(region(page, "Sessions"), "No amount");
  await sees(region(page, "Unconfirmed"), "Rob Ellis");
  expect(await region(page, "Sessions").getByRole("link").first().getAttribute("href")).toBe(`#/sessions/${first}`);
  await checkBothThemes(page, "hours");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  expect(download.suggestedFilename()).toBe("hours-2026-11.csv");
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^\ufeffdate,.*Wiśniewski.*'=Private/s);

  const { openStore } = services;
  const hidden = new AppError("notion_not_shared", "Share their page with the connection.");
  services.openStore = async (use) => {
    const source = await openStore(use);
    return {
      ...source,
      sessions: (student, read) => (student.id === rob.id ? Promise.reject(hidden) : source.sessions(student, read)),
    };
  };
  await page.reload();
  await sees(page, "Rob Ellis's record could not be read");
  expect(await page.getByRole("button", { name: "Download CSV" }).count()).toBe(0);
  await checkBothThemes(page, "hours-partial");
  if (width === SMALL_PHONE) await checkLargeText(page, "hours");

  services.openStore = () => Promise.reject(new AppError("notion_unavailable", "Notion is not answering."));
  await page.reload();
  await sees(page.getByRole("alert"), "Notion is not answering");
  await checkBothThemes(page, "hours-failed");
  await page.goto(page.url().replace("2026-11", "2026-13"));
  await sees(page, "There is no page at this address");
});
