import { expect, test } from "vitest";
import { talk } from "../../shared/runs/arrivals/setup.ts";
import * as b from "../../stand-ins/notion-blocks.ts";
import { testCli } from "../../support/cli.ts";
import { notionCli } from "../../support/notion-cli.ts";

const SPOKEN = talk("Maya Okafor")
  .trim()
  .split("\n")
  .map((line) => b.paragraph(line));
const COMMAND = ["post-session", "--student", "Maya", "--from-notion", "--json"];

async function withPage(...body) {
  const { mentor, root } = await notionCli("page");
  root.addStudent("Maya Okafor", {}, [b.page("2025-12-15", ...body)]);
  return async (...args) => (await mentor([...COMMAND, ...args])).json();
}

test.each([
  [
    "a heading",
    [
      b.heading(1, "Transcript"),
      ...SPOKEN,
      b.heading(2, "Private notes"),
      b.paragraph("I'll send the SECRET tomorrow."),
    ],
  ],
  ["a toggle", [b.toggle("Full transcript (Zoom)", ...SPOKEN)]],
  [
    "a meeting-notes block",
    [b.heading(1, "Transcript"), b.heading(1, "Meeting"), b.meetingNotes({ transcript: SPOKEN })],
  ],
])("drafts the latest session from %s, and from nothing else on the page", async (_, body) => {
  const run = await (await withPage(b.paragraph("Before"), ...body))();
  const uploaded = await testCli().mentor(["post-session", "--transcript", "-", "--json"], {
    stdin: talk("Maya Okafor"),
  });
  expect(run).toMatchObject({ status: "completed", date: "2025-12-15", fingerprint: uploaded.json().fingerprint });
  expect(run.notes).toContain("2025-12-16");
});

test.each([
  ["transcript_not_ready", [b.meetingNotes({ status: "transcription_in_progress", transcript: SPOKEN })], "2025-12-15"],
  ["no_speech", [b.heading(1, "Transcript")], "2025-12-15"],
  ["transcript_not_found", [b.paragraph("Only notes")], "2025-12-15"],
  ["transcript_not_found", [b.toggle("Transcript", ...SPOKEN)], "2025-12-16"],
])("fails with %s", async (code, body, date) => {
  const { error } = await (await withPage(...body))("--date", date);
  expect(error).toEqual({ code, message: expect.stringContaining(date) });
});

test("is refused under another profile", async () => {
  const { code, stderr } = await testCli().mentor(COMMAND);
  expect([code, stderr]).toEqual([2, expect.stringContaining("MENTOR_PROFILE=notion")]);
});
