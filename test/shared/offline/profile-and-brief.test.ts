import { describe, expect, it } from "vitest";
import { call, draftOffline } from "./drafting.ts";

describe("an offline profile", () => {
  const questionsIn = ({ answer }) => answer.lines.flatMap(({ section, text }) => (section === "question" ? text : []));
  const intake = (...lines: string[]) => draftOffline(call(...lines), { workflow: "new-student" });

  it("holds what was said, and asks only for the rest", async () => {
    const draft = await intake(
      "S: I work as a librarian. I want to design better catalogues. I prefer written feedback.",
      "M: Then you're on the UX Design path, and we start with the user research study.",
    );

    expect(draft.section("Profile")).toEqual(["Path: UX Design", "Current project: User research study"]);
    expect(draft.section("Background")).toEqual(["Works as a librarian"]);
    expect(draft.section("Goals")).toEqual(["Wants to design better catalogues"]);
    expect(draft.section("Preferences")).toEqual(["Prefers written feedback"]);
    expect(questionsIn(draft)).toEqual([expect.stringMatching(/hours/), expect.stringMatching(/day and time/)]);
  });

  it("leaves unknown a path that was only wondered about", async () => {
    const draft = await intake("S: Maybe the Data Science path, I can't decide.", "M: I work as an engineer myself.");

    expect(draft.answer).toMatchObject({ path: null, project: null });
    expect(draft.claims).toEqual([]);
    expect(questionsIn(draft)[0]).toMatch(/learning path/);
  });
});

describe("an offline brief", () => {
  const lastNotes = [
    "## Action items",
    "- [ ] Nina Park: Show five days of forecast (due 2026-03-10)",
    "## Progress",
    "- Weather app: 20% (Static layout built)",
    "## Blockers",
    "- A CORS error from the tide service.",
    "## Private observations",
    "- Sketching first helps her.",
  ];
  const brief = async (options: Parameters<typeof draftOffline>[1]) =>
    (await draftOffline(undefined, { workflow: "pre-session", ...options })).answer;

  it("says where the student stood, and names the real work", async () => {
    const { readFirst, agenda, likelyBlockers } = await brief({ lastNotes });

    expect(readFirst).toEqual(
      [/Static layout built/, /CORS/, /Sketching/].map((words) => expect.stringMatching(words)),
    );
    expect(agenda.map(({ item }) => item).join("\n")).toMatch(/five days of forecast.*Forecast fetched and shown/s);
    expect(likelyBlockers[0]).toMatch(/CORS/);
  });

  it.each([5, 7, 20, 30, 43, 45, 50, 90, 480])("adds up to %i minutes", async (sessionMinutes) => {
    const { agenda } = await brief({ lastNotes, student: { sessionMinutes } });

    expect(agenda.reduce((sum, { minutes }) => sum + minutes, 0)).toBe(sessionMinutes);
  });

  it("reads notes that have no headings", async () => {
    const { readFirst } = await brief({ lastNotes: "Went over promises.\n\nShe is stuck on the API key.".split("\n") });

    expect(readFirst.slice(0, 2)).toEqual([expect.stringMatching(/promises/), expect.stringMatching(/API key/)]);
  });

  it("invents no past and no blockers for a student with no notes and no guide", async () => {
    const { readFirst, likelyBlockers } = await brief({ student: { path: undefined, currentProject: undefined } });

    expect(readFirst[0]).toMatch(/first session/);
    expect(likelyBlockers).toEqual([]);
  });
});
