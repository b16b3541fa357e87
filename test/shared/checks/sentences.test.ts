import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { numberSentences, withoutSentences } from "../../../shared/checks/evidence/sentences.ts";
import { readSpeech, speechText } from "../../../shared/drafting/conversation/speech-text.ts";
import { cues, line, mentor, ROLES, student } from "./session.ts";

const listed = (speech) => speech.sentences.map(({ sentence, turn, quote }) => [sentence, turn, quote]);

describe("a transcript's sentences", () => {
  it("are numbered across its turns", () => {
    expect(listed(numberSentences([mentor("Hi. Ask Dr. Lee?"), student("Recall is 0.91 now")]))).toEqual([
      [1, 1, "Hi."],
      [2, 1, "Ask Dr. Lee?"],
      [3, 2, "Recall is 0.91 now"],
    ]);
  });

  it("run on across subtitle cues, but not across the lines of notes", () => {
    expect(listed(numberSentences(cues("Hello. So I rebuilt", "the whole", "pipeline. It works.")))).toEqual([
      [1, 1, "Hello."],
      [2, 1, "So I rebuilt the whole pipeline."],
      [3, 3, "It works."],
    ]);
    expect(numberSentences([line("baseline done"), line("charts next")]).sentences).toHaveLength(2);
  });

  it("do not run on across a silence", () => {
    const late = cues("so that is the plan", "i will send the notes").map((turn, at) => ({ ...turn, start: at * 540 }));
    expect(numberSentences(late).sentences).toHaveLength(2);
  });

  it("lose and change no character, and are short enough to read, whatever the text", () => {
    const piece = fc.constantFrom(
      "so i think",
      " ",
      "and then we",
      ". ",
      "?",
      "模型",
      "😀",
      "[7] ",
      "x".repeat(90),
      "0.91",
      ":",
    );
    const text = fc
      .array(piece, { minLength: 1, maxLength: 200, size: "max" })
      .map((pieces) => `a${pieces.join("")}`.trim());
    fc.assert(
      fc.property(fc.array(text, { minLength: 1, maxLength: 4 }), fc.boolean(), (texts, isTimed) => {
        const speech = numberSentences(
          isTimed ? cues(...texts) : texts.map((each, at) => (at % 2 ? mentor : student)(each)),
        );
        const quotes = speech.sentences.map(({ quote }) => quote);
        expect(quotes.join("").replace(/\s/g, "")).toBe(texts.join("").replace(/\s/g, ""));
        expect(quotes.filter((quote) => quote.length > 260 || !quote.isWellFormed())).toEqual([]);
        const sent = readSpeech(speechText(speech), new Set(ROLES.keys()));
        expect(sent.sentences.map(({ quote }) => quote)).toEqual(quotes);
      }),
    );
  });

  it("keep their numbers and their turns when others are cut", () => {
    const speech = withoutSentences(
      numberSentences([student("One. Two. Three."), mentor("Four."), student("Five.")]),
      new Set([2, 4]),
    );
    expect(speech.turns.map(({ text }) => text)).toEqual(["One. Three.", "", "Five."]);
    expect(speechText(speech)).toBe("Maya Okafor:\n[1] One.\n[3] Three.\n[5] Five.");
  });
});
