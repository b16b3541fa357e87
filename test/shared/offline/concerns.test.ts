import { describe, expect, it } from "vitest";
import { call, draftOffline } from "./drafting.ts";

const around = (...lines: string[]) =>
  call(
    "S: I finished the search form, and it works on a phone as well.",
    "M: Lovely. How are things?",
    ...lines,
    "S: Anyway. I'll fix the footer by Friday.",
    "M: Good, and I'll send you my checklist tonight.",
  );

describe("offline concerns", () => {
  it.each([
    ["health", "I was diagnosed with lupus last month."],
    ["health", "I've been having panic attacks before work."],
    ["health", "My new medication makes the mornings foggy."],
    ["health", "I had a miscarriage in January."],
    ["money", "I can't afford the rent this month."],
    ["money", "I got laid off on Monday."],
    ["money", "We're three months behind on the mortgage."],
    ["family", "My grandmother passed away last week."],
    ["family", "My wife and I are separating."],
    ["safety", "My ex keeps threatening me."],
    ["distress", "Some days I don't want to be here anymore."],
    ["distress", "I've been feeling really depressed lately."],
  ])("reports a disclosure about %s: %s", async (subject, said) => {
    const draft = await draftOffline(around(`S: ${said}`, "M: Thank you for telling me."));

    expect(draft.concerns.map(({ text }) => text)).toEqual([`Something personal came up, about ${subject}.`]);
    expect(draft.section("Action items")).toHaveLength(2);
  });

  it.each([
    "I had to kill the process because the server died.",
    "The parent died and left the child process running.",
    "My parent component died on the second render.",
    "My project predicts which patients are diagnosed with diabetes.",
    "I have diabetes data from a public survey, and my depression model overfits.",
    "The key got evicted from the cache.",
    "I'm in a lot of technical debt.",
    "I'm hopeless at regular expressions, this bug is killing me.",
    "I don't feel safe deleting that branch.",
    "The event got fired twice, and I broke the build.",
    "I work in a hospital, so I want to build a rota app.",
    "My persona says she can't afford the rent.",
    "I'm a bit nervous about the demo.",
  ])("raises no alarm at: %s", async (said) => {
    expect((await draftOffline(around(`S: ${said}`, "M: I see."))).concerns).toEqual([]);
  });

  it("keeps the replies and a later mention out of the notes and the report", async () => {
    const draft = await draftOffline(
      around(
        "S: I lost my job on Monday.",
        "M: Oh no. Is the quokka payout enough to get by on?",
        "S: I'm struggling with the quokka paperwork.",
        "M: Please write to the quokka office soon.",
        "S: I will. Can we look at the code?",
        "M: Yes. The footer overlaps the form.",
        "S: I see it.",
        "M: One more thing, I'll send you the quokka hardship form tomorrow.",
      ),
    );

    expect(JSON.stringify([draft.notes, draft.report])).not.toMatch(/quokka|job/);
    expect(draft.section("Action items")).toContain("Nina Park: Fix the footer (due 2026-03-13)");
  });

  it("reads a disclosure in a mentor's rough notes", async () => {
    const notes =
      "- finished the search form, which now works on a phone\n- Nina's dad is in hospital\n- went over media queries and breakpoints\n- Nina to fix the footer by Friday";
    const draft = await draftOffline(notes);

    expect(draft.concerns).toHaveLength(1);
    expect(draft.notes).toMatch(/Fix the footer/);
    expect(draft.notes).not.toMatch(/hospital/);
  });
});
