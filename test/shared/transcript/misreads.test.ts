import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readTranscript } from "../../../shared/transcript/read.ts";

const file = (name) => readFileSync(new URL(`samples/hard/${name}`, import.meta.url));
const linesOf = (input) => readTranscript(input).turns.map(({ speaker, text }) => `${speaker ?? ""}|${text}`);
const codesOf = (input) => readTranscript(input).warnings.map(({ code }) => code);
const messagesOf = (input) =>
  readTranscript(input)
    .warnings.map(({ message }) => message)
    .join("\n");
const clock = (seconds) => `00:00:${String(seconds).padStart(2, "0")}`;
const vtt = (...texts) =>
  `WEBVTT\n\n${texts.map((text, at) => `${clock(at)}.000 --> ${clock(at + 1)}.000\n${text}`).join("\n\n")}`;

const TALK = [
  "Dana Whitfield|How did it go?",
  "Maya Okafor|Quite well.",
  "Dana Whitfield|Good.",
  "Maya Okafor|Thanks.",
];
const talkAs = (render, between = "\n") => TALK.map((turn, at) => render(...turn.split("|"), at)).join(between);
const LAYOUTS = {
  typed: talkAs((name, text) => `${name}: ${text}`),
  stamped: talkAs((name, text, at) => `00:1${at} ${name}: ${text}`),
  headed: talkAs((name, text, at) => `${name}  0:1${at}\n${text}`, "\n\n"),
};

describe.each(Object.entries(LAYOUTS))("text around a %s conversation", (_, talk) => {
  it.each([
    ["front matter", "---\ntitle: Week 4\nauthor: Dana\ntags:\n  - churn\nsummary: Maya will deploy it.\n---\n", ""],
    ["a summary with no heading after it", "Summary\nMaya will deploy it.\n\n", ""],
    ["a summary under a title", "# Meeting Transcript\n## Summary\nMaya will deploy it.\n## Transcript\n", ""],
    ["points that look like turns", "## Action items\nMaya Okafor: Will deploy it.\n\n---\n", ""],
    [
      "the same below",
      "",
      "\n\nSummary\nA short call.\n\nAction items\nMaya Okafor: Will deploy it.\nDana Whitfield: Review.",
    ],
    ["highlights that quote a turn", "", "\n\n## Highlights\n00:11 Maya Okafor: Will deploy it."],
    ["a footer under a divider", "", "\n\n-----\nMaya will deploy it."],
    ["a footer that says who typed it", "", "\n\nTyped up by Dana for the deploy review"],
  ])("is left out, and quoted in a warning: %s", (_what, above, below) => {
    expect(linesOf(above + talk + below)).toEqual(TALK);
    expect(messagesOf(above + talk + below)).toMatch(/Left out.*(?:deploy|Week 4)/);
  });

  it("keeps the last speaker's second paragraph", () => {
    expect(linesOf(`${talk}\n\nCreated by hand, I mean.`).at(-1)).toBe("Maya Okafor|Thanks. Created by hand, I mean.");
  });

  it.each(["---", "Next steps"])("keeps a conversation that goes on under %j", (heading) => {
    const more = talk.replace(/0:1(\d)/g, "0:2$1");
    expect(linesOf(`${talk}\n\n${heading}\n\n${more}`).slice(-4)).toEqual(TALK);
  });
});

describe("a tool's or a person's own text", () => {
  it.each([
    [
      "tool-summary.txt",
      4,
      "Dana Whitfield|How did the cleaning of the loyalty data go this week?",
      "Maya Okafor|Thanks.",
    ],
    ["tool-footer.txt", 3, "Dana Whitfield|Did the join work?", "Dana Whitfield|Good."],
    ["typed-header.md", 4, "Dana Whitfield|Hello, how did the week go?", "Maya Okafor|I will."],
  ])("is not speech in %s", (name, count, first, last) => {
    const lines = linesOf(file(name));
    expect([lines.length, lines[0], lines.at(-1)]).toEqual([count, first, last]);
  });

  it("stays whole in notes without speakers", () => {
    const notes = ["title: Week 4", "Went over the model.", "Action items", "Rebuild it", "Typed by Dana"];
    const text = `---\n${notes[0]}\n---\n${notes.slice(1).join("\n\n")}`;
    expect(linesOf(text)).toEqual(notes.map((line) => `|${line}`));
  });
});

describe("doubled speech", () => {
  const said = (input) =>
    readTranscript(input)
      .turns.map(({ text }) => text)
      .join(" ");

  it.each([
    ["roll", file("rolling.vtt")],
    ["grow", vtt("split", "split the data", "split the data before", "split the data before scaling")],
    [
      "grow and are corrected",
      vtt("Dana: split the", "Dana: split the data for", "Dana: split the data before scaling"),
    ],
    ["slide", vtt("split the data", "split the data before", "the data before scaling")],
    [
      "grow in saved text",
      ["split the", "split the data", "split the data before scaling", "split the data before scaling"]
        .map((text, at) => `[Dana] 16:30:0${at}\n${text}`)
        .join("\n\n"),
    ],
  ])("is given once by captions that %s", (_, input) => {
    expect(said(input)).toBe("split the data before scaling");
  });

  it("is not a person who starts again, or repeats themselves", () => {
    const cues = ["I think", "I think it leaks.", "Split it first.", "Split it first.", "Then scale."];
    expect(said(vtt(...cues))).toBe(cues.join(" "));
  });

  it("is given to the first speaker when it is a loudspeaker's echo, with a warning", () => {
    expect(linesOf(file("echo.txt")).slice(1)).toEqual([
      "Dana Whitfield|I'll send you the README template by Thursday.",
      "Maya Okafor|Thanks, that will help a lot.",
    ]);
    expect(messagesOf(file("echo.txt"))).toContain("read me template");
  });

  it.each([
    ["after the words ended", "00:00:06", "00:00:09", "Always split the data before scaling."],
    ["in a few words", "00:00:06", "00:00:06", "Thank you, bye."],
    ["where times are whole minutes", "4:31 PM", "4:31 PM", "Always split the data before scaling."],
  ])("is not someone who repeats the other %s", (_, first, second, words) => {
    const opening = first.includes("PM") ? "4:30 PM" : "00:00:01";
    const input = `[${opening}] Maya: Ready.\n[${first}] Dana: ${words}\n[${second}] Maya: ${words}`;
    expect(linesOf(input)).toEqual(["Maya|Ready.", `Dana|${words}`, `Maya|${words}`]);
  });
});

describe("speakers in unusual places", () => {
  const timing = (at, mark = ".") => `${clock(at)}${mark}000 --> ${clock(at + 1)}${mark}000`;
  const panel = (minutes, seconds) =>
    talkAs((name, text, at) => {
      const time = `1 ${minutes} ${at + 2} ${seconds}`;
      return `${name.replace(/[^A-Z]/g, "")}\n${name}\n${time}1:0${at + 2}\n${name} ${time}\n${text}`;
    });

  it.each([
    ["a cue's id", `WEBVTT\n\n${talkAs((name, text, at) => `${name}\n${timing(at)}\n${text}`, "\n\n")}`],
    ["a numbered id", `WEBVTT\n\n${talkAs((name, text, at) => `${name}-${at}\n${timing(at)}\n${text}`, "\n\n")}`],
    ["an SRT cue's number", talkAs((name, text, at) => `${at + 1} ${name}\n${timing(at, ",")}\n${text}`, "\n\n")],
    ["a German Teams panel", panel("Minute", "Sekunden")],
    ["a French Teams panel", panel("minute", "secondes")],
  ])("are found in %s", (_, input) => {
    expect(linesOf(input)).toEqual(TALK);
  });

  it.each([
    [["Dana|how many?", "Maya|3 folds", "Dana|OK", "Maya|yes"]],
    [["Speaker 1|Hello.", "Speaker 2|Hi.", "Speaker 1|Go on."]],
  ])("are found with no space after the colon: %j", (turns) => {
    const lines = turns.map((turn) => turn.replace("|", ":"));
    expect([linesOf(lines.join("\n")), linesOf(vtt(...lines))]).toEqual([turns, turns]);
  });

  it("are not a host and port, or chapters in the ids", () => {
    expect(linesOf(`${LAYOUTS.typed}\nlocalhost:8080\nlocalhost:8080`)).toHaveLength(4);
    const chapters = ["Welcome", "Scaling", "Goodbye"].map((id, at) => `${id}\n${timing(at)}\nHello.`);
    expect(linesOf(`WEBVTT\n\n${chapters.join("\n\n")}`)).toEqual(Array(3).fill("|Hello."));
  });

  it.each(["NAME >> TEXT", "<NAME> TEXT", "NAME | TEXT", "(NAME) TEXT"])("bring a warning if missed: %s", (form) => {
    expect(codesOf(talkAs((name, text) => form.replace("NAME", name).replace("TEXT", text)))).toEqual([
      "speakers_missed",
    ]);
  });

  it("bring no warning in ordinary notes", () => {
    expect(
      codesOf("Maya was late.\nMaya will prune it.\nOkay, good.\nOkay, next.\nDana owes a link.\nDana too."),
    ).toEqual([]);
  });
});

describe("a speech service's JSON", () => {
  const turnsOf = (json) => readTranscript(Buffer.isBuffer(json) ? json : JSON.stringify(json)).turns;
  const WORDS = [
    ["Ready", 0, 1],
    ["now?", 0, 1.5],
    ["Yes.", 1, 2],
    ["Good.", 0, 3],
  ];
  const expected = (first, second) => [
    { speaker: first, text: "Ready now?", start: 1 },
    { speaker: second, text: "Yes.", start: 2 },
    { speaker: first, text: "Good.", start: 3 },
  ];
  const deepgram = WORDS.map(([text, speaker, start]) => ({
    word: text.toLowerCase().replace(/\W/, ""),
    punctuated_word: text,
    speaker,
    start,
    end: start + 0.4,
  }));
  const assembly = WORDS.map(([text, at, start]) => ({
    text,
    speaker: "AB"[at],
    start: start * 1000,
    end: start * 1000 + 400,
  }));
  const awsItems = (words) =>
    words.map(([content, , start]) => ({ start_time: `${start}`, type: "pronunciation", alternatives: [{ content }] }));
  const byChannel = (render) => [0, 1].map((channel) => render(WORDS.filter((word) => word[1] === channel)));

  it.each([
    [
      "Deepgram's words",
      { results: { channels: [{ alternatives: [{ words: deepgram }] }] } },
      "Speaker 0",
      "Speaker 1",
    ],
    [
      "Deepgram's utterances on two channels",
      {
        results: {
          utterances: expected(0, 1).map(({ speaker, text, start }) => ({
            channel: speaker,
            speaker: 0,
            transcript: text,
            start,
          })),
        },
      },
      "Channel 0",
      "Channel 1",
    ],
    [
      "AssemblyAI's words",
      { text: "Ready now? Yes. Good.", utterances: null, words: assembly },
      "Speaker A",
      "Speaker B",
    ],
    ["a bare list of words", deepgram, "Speaker 0", "Speaker 1"],
    [
      "AWS's channels",
      {
        results: {
          items: awsItems(WORDS),
          channel_labels: { channels: byChannel((words) => ({ items: awsItems(words) })) },
        },
      },
      "Channel 0",
      "Channel 1",
    ],
    [
      "AWS's segments",
      {
        results: {
          audio_segments: expected("spk_0", "spk_1").map(({ speaker, text, start }) => ({
            speaker_label: speaker,
            transcript: text,
            start_time: `${start}`,
          })),
        },
      },
      "spk_0",
      "spk_1",
    ],
  ])("is read from %s", (_, json, first, second) => {
    expect(turnsOf(json)).toEqual(expected(first, second));
  });

  it("is read from AWS's words and its separate list of speakers", () => {
    expect(turnsOf(file("aws-transcribe.json"))).toEqual([
      { speaker: "spk_0", text: "Ready?", start: 1 },
      { speaker: "spk_1", text: "Yes.", start: 2 },
    ]);
  });

  it("counts in milliseconds only where seconds make no sense", () => {
    expect(turnsOf(file("milliseconds.json"))[0].start).toBe(0.17);
    expect(turnsOf([{ text: "Yes.", start_ms: 170 }])[0].start).toBe(0.17);
    expect(turnsOf([{ text: "Yes.", start: 170, end: 200 }])[0].start).toBe(170);
  });

  it("has no speech if the recording was silent", () => {
    expect(() => turnsOf({ results: { transcripts: [{ transcript: "" }], items: [] } })).toThrow("no speech");
  });
});
