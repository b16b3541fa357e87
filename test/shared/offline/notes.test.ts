import { describe, expect, it } from "vitest";
import { call, draftOffline } from "./drafting.ts";

describe("offline notes", () => {
  it("names what was worked on, and not the small talk", async () => {
    const draft = await draftOffline(
      call(
        "S: Sorry, the dog was barking at the postman.",
        "M: No problem. What you have there is called event bubbling.",
        "S: So event bubbling is why the parent gets the click? And I had a question about media queries.",
        "M: Yes. Media queries should follow the content, because devices keep changing.",
      ),
    );

    expect(draft.answerTo("topics")).toBe("We talked about event bubbling and media queries.");
  });

  it("writes progress and blockers as notes", async () => {
    const draft = await draftOffline(
      call("S: Um, so I I finished my search form, but I haven't styled it. I'm still stuck on the date picker."),
    );

    expect(draft.section("Progress")).toEqual(["Finished their search form"]);
    expect(draft.section("Blockers")).toEqual(["Still stuck on the date picker"]);
  });

  it.each([
    [["S: I was stuck on the date picker, and then it clicked."]],
    [["S: I'm not stuck on anything."]],
    [["S: I don't understand the date picker.", "M: It counts months from zero.", "S: Oh, that makes sense."]],
    [["M: I'm stuck on my own tax return, as it happens."]],
  ])("sees no blocker in %j", async (lines) => {
    expect((await draftOffline(call(...lines))).section("Blockers")).toEqual([]);
  });

  const lastNotes = ["- [ ] Nina Park: Build the static layout (due 2026-03-10)"];

  it.each([
    [["S: I built the static layout on Sunday."]],
    [["S: The static layout is finished."]],
    [["M: And the static layout?", "S: Done, have a look."]],
    [["M: Did you build the static layout?", "S: Yes, on Sunday."]],
  ])("ticks an earlier item after %j", async (lines) => {
    expect((await draftOffline(call(...lines), { lastNotes })).answer.earlierItems[0]?.status).toBe("done");
  });

  it.each([
    [["S: I haven't built the static layout."]],
    [["S: I almost finished the static layout."]],
    [["S: I built half of the static layout."]],
    [["S: I wish I'd finished the static layout."]],
    [["S: Once I've built the static layout I can relax."]],
    [["S: I read about the static layout."]],
    [["S: I built the contact form."]],
    [["M: I built the static layout for my own site."]],
    [["M: Did you build the static layout?", "S: Yes, but only the header."]],
    [["S: I built the static layout.", "M: All of it?", "S: Well, the static layout isn't finished on phones."]],
  ])("ticks nothing and names no milestone after %j", async (lines) => {
    const { answer } = await draftOffline(call(...lines), { lastNotes });

    expect(answer.earlierItems[0]?.status).toBe("open");
    expect(answer.milestone).toBeNull();
  });

  it.each([
    ["S: I haven't built the static layout. I'll build the static layout by Friday.", "replaced"],
    ["S: I'll finish the static layout and the footer by Friday.", "replaced"],
    ["S: I'll build the mobile layout by Friday.", "open"],
    ["S: I'll review the static layout by Friday.", "open"],
    ["M: I'll build the static layout by Friday.", "open"],
  ])("after %j, calls the earlier item %s", async (line, status) => {
    expect((await draftOffline(call(line), { lastNotes })).answer.earlierItems[0]?.status).toBe(status);
  });

  it("notes the gist of a long complaint, and leaves the rest to its quote", async () => {
    const draft = await draftOffline(
      call(
        "S: I'm still stuck on this. The dates from the old till have no time zone, and every time I fix one, another breaks.",
      ),
    );

    expect(draft.section("Blockers")).toEqual(["The dates from the old till have no time zone"]);
  });

  it("briefs on a blocker in one plain sentence", async () => {
    const draft = await draftOffline(undefined, {
      workflow: "pre-session",
      lastNotes: ["## Blockers", "- Stuck on the API key"],
    });

    expect(draft.answer.readFirst[1]).toBe("Ask first about last time's blocker: the API key.");
  });

  it("names the milestone that was reached, and not the one that is planned", async () => {
    const draft = await draftOffline(
      call("S: I built the static layout. Next I'll get the forecast fetched and shown."),
    );

    expect(draft.answer.milestone?.name).toBe("Static layout built");
  });

  it("says that it is a demonstration", async () => {
    expect((await draftOffline(call("M: Can you hear me?"))).draft).toContain("misses most tasks and disclosures");
  });

  it("says 'Not discussed' of a call with nothing in it", async () => {
    const draft = await draftOffline(call("M: Can you hear me?", "S: Not very well. Shall we try again another day?"));

    expect(new Set(draft.report?.map(({ answer }) => answer))).toEqual(new Set(["Not discussed."]));
  });
});

describe("a programme's own questions", () => {
  const session = call(
    "S: I finished the search form. I'm stuck on the date picker. The internship interview is on campus this year.",
    "M: Please fix the footer by Friday. I'll send you my checklist tonight.",
  );
  const ask = async (question: string, limit = 300, kind: "facts" | "message" | "progress" | "objectives" = "facts") =>
    (await draftOffline(session, { questions: [{ id: "own", question, limit, kind }] })).answerTo("own");

  it.each(["Were last week's objectives met?", "Date of next session", "Did you discuss accessibility?"])(
    "leaves '%s' for the mentor, and does not say that it was not discussed",
    async (question) => {
      const { report } = await draftOffline(session, {
        questions: [{ id: "own", question, limit: 300, kind: "facts" }],
      });
      expect(report).toMatchObject([{ answer: "", flagged: true }]);
    },
  );

  it.each(["facts", "message", "progress", "objectives"] as const)(
    "keeps a %s answer within any limit",
    async (kind) => {
      for (const limit of [15, 40, 90, 140])
        expect((await ask("Which topics did you cover?", limit, kind))?.length).toBeLessThanOrEqual(limit);
    },
  );
});
