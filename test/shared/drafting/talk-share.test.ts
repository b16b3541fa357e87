import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { talkShare } from "../../../shared/drafting/render/talk-share.ts";
import { line, mentor, student } from "../checks/session.ts";

describe("talk share", () => {
  it("counts the words of labelled speakers", () => {
    expect(
      talkShare([mentor("One two."), line("A long unlabelled line"), student("はい"), mentor("Three four five six")]),
    ).toEqual([
      { speaker: "Dana Whitfield", percent: 75 },
      { speaker: "Maya Okafor", percent: 25 },
    ]);
  });

  it("is empty with fewer than two speakers", () => {
    expect(talkShare([mentor("Hello there"), line("Hi"), student("")])).toEqual([]);
  });

  it("always adds up to 100", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 2, maxLength: 9 }), (counts) => {
        const shares = talkShare(counts.map((count, index) => ({ speaker: `S${index}`, text: "word ".repeat(count) })));
        expect(shares.reduce((sum, { percent }) => sum + percent, 0)).toBe(100);
      }),
    );
  });
});
