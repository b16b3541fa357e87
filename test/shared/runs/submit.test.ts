import { describe, expect, it } from "vitest";
import { readSubmission } from "../../../shared/runs/submit/submit.ts";
import { testServices } from "../../support/services.ts";

describe("a date typed without its year", () => {
  const services = testServices();
  const inDecember = { ...services, clock: { ...services.clock, now: () => Date.parse("2026-12-24T12:00Z") } };
  const transcript = "We went over the model. ".repeat(5);

  it.each([
    ["post-session", undefined, "2026-05-05"],
    ["new-student", undefined, "2026-05-05"],
    ["post-session", "cancelled", "2027-05-05"],
    ["pre-session", undefined, "2027-05-05"],
  ])("is in the past only for a session that was held: %s, %s", (workflow, attendance, date) => {
    const request = { student: "Maya Okafor", date: "May 5", attendance, transcript };
    expect(readSubmission(inDecember, workflow, request).params.when).toEqual({ date });
  });
});
