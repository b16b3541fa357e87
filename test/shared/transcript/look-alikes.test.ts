import { describe, expect, it } from "vitest";
import { readTranscript } from "../../../shared/transcript/read.ts";

const linesOf = (input) => readTranscript(input).turns.map(({ speaker, text }) => `${speaker ?? ""}|${text}`);
const codesOf = (input) => readTranscript(input).warnings.map((warning) => warning.code);
const unattributed = (lines) => lines.map((line) => `|${line}`);
const srt = (texts) =>
  texts.map((text, at) => `${at + 1}\n00:00:0${at},000 --> 00:00:0${at},900\n${text}`).join("\n\n");

const TALK = ["Dana Whitfield|How was it?", "Maya Okafor|Quite good.", "Dana Whitfield|Fine.", "Maya Okafor|Bye."];
const labelled = (turns) => turns.map((turn) => turn.replace("|", ": "));
const headed = (turns, render) => turns.map((turn, at) => render(...turn.split("|"), at)).join("\n\n");
/** Each turn's second cue has no name. */
const continued = (turns) => labelled(turns).flatMap((line) => line.split(/ (?=\S+$)(?<!: )/));

const BY_HAND = {
  typed: (turns) => labelled(turns).join("\n"),
  SRT: (turns) => srt(continued(turns)),
};
const BY_TOOL = {
  Zoom: (turns) => `WEBVTT\n\n${srt(labelled(turns))}`,
  Meet: (turns) => `Transcript\n${labelled(turns).join("\n")}\nMeeting ended after 00:01:00`,
  Gemini: (turns) => `# 📖 Transcript\n\n### 00:00:00\n\n${headed(turns, (name, text) => `**${name}:** ${text}`)}`,
  Fathom: (turns) =>
    `VIEW RECORDING - 1 min\n\n${headed(turns, (name, text, at) => `0:0${at} - ${name} (Acme)\n  ${text}`)}`,
  Fireflies: (turns) =>
    `${headed(turns, (name, text, at) => `00:0${at}\n${name}\n${text}`)}\nTranscribed by fireflies.ai`,
};
const { typed } = BY_HAND;

describe("a name that looks like a phrase", () => {
  it.each(Object.entries({ ...BY_HAND, ...BY_TOOL }))("is a speaker in %s when it recurs", (_, render) => {
    for (const name of ["Maya at Acme", "you wu", "wu you", "Maya on mobile", "Maya (pronouns: she/her)"]) {
      const turns = TALK.map((turn) => turn.replace("Maya Okafor", name));
      expect(linesOf(render(turns))).toEqual(turns);
    }
  });

  it.each(Object.entries(BY_TOOL))("is a speaker in %s even once", (_, render) => {
    for (const name of ["Sam from Acme", "the data guy"]) {
      const turns = TALK.toSpliced(2, 0, `${name}|I can help.`);
      expect(linesOf(render(turns))).toEqual(turns);
    }
  });

  it.each(["Fathom", "Fireflies"])("is any few words in the place where %s puts names", (tool) => {
    const turns = TALK.toSpliced(2, 0, "The meeting room|I can help.");
    expect(linesOf(BY_TOOL[tool](turns))).toEqual(turns);
  });

  it("brings a warning where a tool's label is not taken for one", () => {
    expect(codesOf(BY_TOOL.Meet(TALK.toSpliced(2, 0, "The other one|I can help.")))).toEqual(["speaker_uncertain"]);
  });

  it.each(["The thing is: It", "For instance: It", "for instance: it"])("is not %j, even twice", (aside) => {
    const turns = TALK.map((turn, at) => (at % 2 ? `${turn}\n${aside} is slow.\nVery.` : turn));
    expect(linesOf(typed(turns))).toEqual(turns.map((turn) => turn.replaceAll("\n", " ")));
  });
});

describe.each(Object.entries(BY_HAND))("a label that is used once, in %s", (_, render) => {
  it.each(["Sam Reyes", "Sam from Acme"])("opens a turn for %s, with a warning", (name) => {
    const turns = TALK.toSpliced(2, 0, `${name}|I can help.`);
    expect([linesOf(render(turns)), codesOf(render(turns))]).toEqual([turns, ["speaker_uncertain"]]);
  });

  it("stays in the turn if the words go on in lower case, with a warning", () => {
    const input = render(TALK.toSpliced(2, 0, "Stack Overflow|it said so."));
    expect(linesOf(input)).toEqual(TALK.with(1, "Maya Okafor|Quite good. Stack Overflow: it said so."));
    expect(codesOf(input)).toEqual(["speaker_uncertain"]);
  });
});

describe("captions without names", () => {
  it.each([
    [["[Door Slams] Hello.", "Go on.", "It ran.", "Good."], []],
    [["Hello.", "[Sips tea] Go on.", "[Clicking] It ran.", "[Clicking] Twice.", "Good."], []],
    [["Value Error: Name not found.", "Go on.", "It ran.", "Good."], ["speaker_uncertain"]],
    [["Hello.", "Value Error: no name.", "Go on.", "Index Error: too far.", "Good."], ["speaker_uncertain"]],
  ])("get no speaker from a bracket or a colon: %j", (cues, codes) => {
    expect([linesOf(srt(cues)), codesOf(srt(cues))]).toEqual([unattributed(cues), codes]);
  });

  it("are not confused with captions whose names are in brackets", () => {
    const cues = continued(TALK).map((line) => line.replace(/^(.*): /, "[$1] "));
    expect(linesOf(srt(cues))).toEqual(TALK);
  });
});

describe("a mentor's own words", () => {
  it.each([
    "Maya: Tidy the notebook.\nHer plots were clear.\nI will send a link.\nMaya: Wants more SQL.",
    "Decision Tree: too deep.\nLinear Model: fine.\nMaya will prune it.",
    "Notes\nShe will prune the tree.\nTranscript\nNone, the call dropped.",
    "Well, name, text, and time are what I kept.\nYes, good, so, fine, go on.",
  ])("are all kept, with no speaker: %j", (notes) => {
    expect(linesOf(notes)).toEqual(unattributed(notes.split("\n")));
  });

  it.each([
    [["Skipped 2 exercises", "Score is now 7"], ""],
    [["She missed the last session", "Seemed tired today"], ""],
    [["She seemed tired."], "Transcript\n"],
  ])("are kept above a conversation: %j", (notes, heading) => {
    expect(linesOf(`${notes.join("\n")}\n${heading}${typed(TALK)}`)).toEqual([...unattributed(notes), ...TALK]);
  });

  it("are kept under Notes, above a Transcript heading", () => {
    expect(linesOf(`## Notes\n- Prune it\n## Transcript\n${typed(TALK)}`)).toEqual(["|- Prune it", ...TALK]);
  });

  it.each(["Topic: she scaled too early", "Summary\nIt went well.\nTranscript"])(
    "are never left out without a warning: %j",
    (top) => {
      expect(codesOf(`${top}\n${typed(TALK)}`)).toEqual(["text_skipped"]);
    },
  );

  it("bring a warning if they may be two turns", () => {
    expect(codesOf("Decision Tree: Too deep.\nLinear Model: Fine.\nMaya will prune it.\nI will check.")).toEqual([
      "speaker_uncertain",
    ]);
  });
});

describe("speech beside a tool's own lines", () => {
  const teams = (between) =>
    `Kim Lo started transcription\n\n${headed(TALK, (name, text, at) => `${name}   0:0${at}\n${text}${at === 1 ? between : ""}`)}`;

  it("is not a table's heading", () => {
    const turns = ["Dana|Which ones?", "Maya|Only id, name, text, and age", "Dana|Well, yes, good, go on."];
    expect(linesOf(typed(turns))).toEqual(turns);
  });

  it("is kept above a table", () => {
    expect(linesOf("She was late.\nspeaker, text\nDana, Hello.")).toEqual(["|She was late.", "Dana|Hello."]);
  });

  it("is kept under Next steps when the tool's footer follows", () => {
    const otter = headed(TALK, (name, text, at) => `${name}  0:0${at}\n${text}`);
    expect(linesOf(`${otter}\n\nNext steps\n\nI will write.\n\nTranscribed by https://otter.ai`)).toEqual(
      TALK.with(3, "Maya Okafor|Bye. Next steps I will write."),
    );
  });

  it.each([
    "ACTION ITEM: Send notes\n - WATCH: https://example.com/a  good.",
    "ACTION ITEM: Send the\nnotes -\nWATCH: https://example.com/a  good.",
    "**ACTION ITEM: Send notes - [WATCH](https://example.com/a)**\n\ngood.",
  ])("loses only the note that Fathom inserted: %j", (insert) => {
    expect(linesOf(`# Call\n${BY_TOOL.Fathom(TALK).replace(" good.", `\n${insert}`)}`)).toEqual(TALK);
  });

  it.each([
    "*This editable transcript was computer generated and might\ncontain errors. People can change it.*",
    "Esta transcripción editable se generó por computadora y puede tener errores.",
  ])("is read from wrapped Gemini Markdown, without the footer %j", (footer) => {
    const turns = TALK.with(1, "Maya Okafor|I used two\nlibraries: pandas and numpy.");
    expect(linesOf(`${BY_TOOL.Gemini(turns)}\n\n### Transcription ended after 00:01:00\n\n${footer}`)).toEqual(
      turns.map((turn) => turn.replace("\n", " ")),
    );
  });

  it("loses Teams' notices about names in lower case, and nothing that was said", () => {
    expect(linesOf(teams("\n\nsam lee joined the meeting\n\nkim stopped transcription"))).toEqual(TALK);
    expect(linesOf(teams("\n\nmy manager joined the meeting"))[1]).toBe(`${TALK[1]} my manager joined the meeting`);
  });

  it.each([
    "Chapter 1: Start\n0:00Hello\n0:077 seconds3 folds\nChapter 2: End\n1:011 minute, 1 second9 seconds is slow",
    "0:00\nHello\n0:07\n7 seconds\n3 folds\n1:01\n1 minute, 1 second\n9 seconds is slow",
  ])("is read from YouTube's panel: %j", (panel) => {
    expect(readTranscript(panel).turns).toEqual([
      { speaker: null, text: "Hello", start: 0 },
      { speaker: null, text: "3 folds", start: 7 },
      { speaker: null, text: "9 seconds is slow", start: 61 },
    ]);
  });
});

describe("times and encodings", () => {
  it("counts cues that give the time of day from the first words", () => {
    const { turns } = readTranscript("14:00:05 --> 14:00:08\nDana: Hi.\n\n14:01:05 --> 14:01:08\nMaya: Hello.");
    expect(turns.map((turn) => turn.start)).toEqual([0, 60]);
  });

  it("warns of Windows-1251, but not of accents", () => {
    const cyrillic = Buffer.from([..."Добрый день, Майя"].map((each) => each.charCodeAt(0) - (each > "z" ? 0x350 : 0)));
    expect(codesOf(cyrillic)).toEqual(["encoding_unknown"]);
    expect(codesOf(Buffer.from("Það þýðir að ação, créée, hääyö", "latin1"))).toEqual([]);
  });
});
