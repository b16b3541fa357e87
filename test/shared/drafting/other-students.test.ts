import { describe, expect, it } from "vitest";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { claim, replyTo, reportWith } from "../../support/answers.ts";
import { runOnce, testServices } from "../../support/services.ts";

const turns = [
  "Dana Whitfield: Maya, your pipeline looks good. I must email José Álvarez about his failed assessment, and Hana too.",
  "Maya Okafor: Thanks, I cleaned the loyalty data over the weekend.",
  "José Álvarez: Sorry, I am early. I fixed the login cookies yesterday.",
];

async function reasonsFor(sentence) {
  const reply = replyTo(turns.join("\n"), { topics: [sentence], report: reportWith("topics", [sentence]) });
  const run = await runOnce(testServices({ model: scriptedModel([reply, reply]) }), "post-session", {
    student: "Maya Okafor",
    transcript: turns.join("\n"),
  });
  return run.claims.map(({ reasons }) => reasons.map(({ code }) => code).join());
}

describe("another student in a session", () => {
  it.each([
    claim("Dana will follow up José Álvarez's assessment.", 1, "about his failed assessment"),
    claim("Hana needs an email.", 1, "about his failed assessment, and Hana too"),
    claim("Fixed the login cookies.", 3, "I fixed the login cookies"),
  ])("is flagged in the notes and the report: $text", async (sentence) => {
    expect(await reasonsFor(sentence)).toEqual(["other_student", "other_student"]);
  });

  it("raises no flag for a first name that this student shares with another", async () => {
    expect(await reasonsFor(claim("Maya cleaned the loyalty data.", 2, "I cleaned the loyalty data"))).toEqual([
      "",
      "",
    ]);
  });
});
