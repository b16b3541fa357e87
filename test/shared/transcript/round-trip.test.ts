import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { AppError } from "../../../shared/base/errors.ts";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { escapeXml, wordFile } from "./word-file.ts";

const SETTINGS = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 60) };

const NAMES = [
  "Dana Whitfield",
  "Maya",
  "nflaig",
  "sam reyes",
  "Okafor, Maya",
  "Sydney Bell (She/Her)",
  "Tomás | Acme",
  "Kim • Data Team",
  "Ana [Example Labs]",
  "王小明",
  "Майя Иванова",
  "مريم حسن",
  "Dr. J. O'Neil-Smith Jr.",
  "Maya's iPhone",
  "Speaker 2",
  "Will",
  "Lena at Acme",
  "Jo (pronouns: they/them)",
];
const WHOLE_REMARKS = [
  "Yeah.",
  "Yeah.",
  "OK",
  "no",
  "42",
  "3",
  "Thank you",
  "Note: check it.",
  "See you at 4:30",
  "好的。",
];
const WORDS =
  "the model is 3:1 p < 0.05 a&b café 4:30 it's <div> snake_case 2*3 (maybe) so - https://example.com/a 👍".split(" ");

const sentence = fc
  .array(fc.constantFrom(...WORDS), { maxLength: 14 })
  .map((words) => `${["Well", ...words].join(" ")}.`);
const remark = fc.oneof(sentence, fc.constantFrom(...WHOLE_REMARKS));

/** Two people take turns, sometimes twice running, and a third may speak once. */
const conversation = fc
  .record({
    names: fc.shuffledSubarray(NAMES, { minLength: 3, maxLength: 3 }),
    more: fc.array(fc.nat(1), { maxLength: 8 }),
    guest: fc.boolean(),
    texts: fc.array(remark, { minLength: 16, maxLength: 16 }),
  })
  .map(({ names, more, guest, texts }) =>
    [0, 1, 1, 0, ...(guest ? [2] : []), ...more].map((who, at) => ({
      name: names[who],
      text: texts[at],
      time: 3 + at * 17,
    })),
  );

const two = (number) => String(number).padStart(2, "0");
const short = (time) => `${Math.floor(time / 60)}:${two(time % 60)}`;
const long = (time) => `00:${two(Math.floor(time / 60))}:${two(time % 60)}`;
const span = (time, mark = ".") => `${long(time)}${mark}000 --> ${long(time + 9)}${mark}500`;
const spelled = (time) => `${Math.floor(time / 60)} minutes ${time % 60} seconds`;
const escapeMarkdown = (text) => text.replace(/[\\*_<&[\]-]/g, "\\$&");
const each = (cues, render, between = "\n\n") => cues.map(render).join(between);
const csvCell = (text) => `"${text.replaceAll('"', '""')}"`;

const SHAPES = {
  "Zoom cloud": (cues) => `WEBVTT\n\n${each(cues, (c, at) => `${at + 1}\n${span(c.time)}\n${c.name}: ${c.text}`)}`,
  "Zoom captions": (cues) => each(cues, (c) => `[${c.name}] 16${long(c.time).slice(2)}\n${c.text}`),
  "Teams WebVTT": (cues) => `WEBVTT\n\n${each(cues, (c) => `${span(c.time)}\n<v ${c.name}>${escapeXml(c.text)}</v>`)}`,
  "Teams Word": (cues) =>
    wordFile([
      "Check-in",
      "March 10, 2026, 4:30PM",
      `\n${cues[0].name} started transcription`,
      ...cues.map((c) => `\n${c.name}   ${short(c.time)}\n${c.text}`),
      `\n${cues[0].name} stopped transcription`,
    ]),
  "older Teams Word": (cues) => wordFile(cues.map((c) => `0:0:${c.time % 60}.90 --> 0:0:59.0\n${c.name}\n${c.text}`)),
  "Teams panel": (cues) =>
    each(
      cues,
      (c, at) => {
        const announced = cues[at - 1]?.name === c.name ? "" : `\n${c.name}\n${spelled(c.time)}${short(c.time)}\n`;
        return `${announced}${c.name} ${spelled(c.time)}\n${c.text}`;
      },
      "\n",
    ),
  Meet: (cues) =>
    `Check-in\nAttendees\nA, B\nTranscript\n${each(cues, (c) => `${c.name}: ${c.text}`, "\n")}\nMeeting ended after 00:09:00 👋`,
  "Meet captions": (cues) => `WEBVTT\n\n${each(cues, (c) => `${span(c.time)}\n(${c.name})\n${escapeXml(c.text)}`)}`,
  Gemini: (cues) =>
    `# 📖 Transcript\n\n### 00:00:00\n\n${each(cues, (c) => `**${escapeMarkdown(c.name)}:** ${escapeMarkdown(c.text)}`, "  \n")}`,
  Otter: (cues) => each(cues, (c) => `${c.name}  ${short(c.time)}  \n${c.text}`),
  Fathom: (cues) =>
    `Call\nVIEW RECORDING - 9 mins\n\n---\n\n${each(cues, (c) => `${short(c.time)} - ${c.name} (Acme)\n  ${c.text}`)}`,
  Fireflies: (cues) => each(cues, (c) => `${long(c.time).slice(3)}\n${c.name}\n${c.text}`),
  "name above time": (cues) => each(cues, (c) => `${c.name}\n${short(c.time)}\n${c.text}`),
  "time before label": (cues) => each(cues, (c) => `[${long(c.time)}] ${c.name}: ${c.text}`, "\n"),
  SRT: (cues) => each(cues, (c, at) => `${at + 1}\n${span(c.time, ",")}\n${c.name}: ${c.text}`),
  SBV: (cues) => each(cues, (c) => `${span(c.time).replace(" --> ", ",")}\n${c.name}: ${c.text}`),
  WhisperX: (cues) =>
    JSON.stringify({ segments: cues.map((c) => ({ start: c.time, text: ` ${c.text}`, speaker: c.name })) }),
  CSV: (cues) =>
    `sentence,startTime,speaker_name\n${each(cues, (c) => `${csvCell(c.text)},${c.time},${csvCell(c.name)}`, "\n")}`,
};

function merged(cues) {
  const turns = [];
  for (const { name, text } of cues) {
    if (turns.at(-1)?.speaker === name) turns.at(-1).text += ` ${text}`;
    else turns.push({ speaker: name, text });
  }
  return turns;
}
const turnsOf = (input) => readTranscript(input).turns.map(({ speaker, text }) => ({ speaker, text }));

describe("a random conversation", () => {
  it.each(Object.entries(SHAPES))("is read back from %s", (_, render) => {
    fc.assert(
      fc.property(conversation, (cues) => void expect(turnsOf(render(cues))).toEqual(merged(cues))),
      SETTINGS,
    );
  });

  it("is read back from typed text", () => {
    const property = fc.property(conversation, (all) => {
      const cues = all.filter(({ name }) => name === all[0].name || name === all[1].name);
      expect(turnsOf(each(cues, (c) => `${c.name}: ${c.text}`, "\n"))).toEqual(merged(cues));
    });
    fc.assert(property, SETTINGS);
  });

  it("keeps every cue of captions without names", () => {
    const property = fc.property(conversation, (cues) => {
      const turns = turnsOf(each(cues, (c, at) => `${at + 1}\n${span(c.time, ",")}\n${c.text}`));
      expect(turns).toEqual(cues.map(({ text }) => ({ speaker: null, text })));
    });
    fc.assert(property, SETTINGS);
  });

  it("keeps every line of rolling captions once, even a repeated one", () => {
    const property = fc.property(conversation, (cues) => {
      const blocks = cues.flatMap(({ text }, at) => [
        `${long(at)}.010 --> ${long(at + 1)}.000\n${cues[at - 1]?.text ?? " "}\n${text}`,
        `${long(at + 1)}.000 --> ${long(at + 1)}.010\n${text}\n `,
      ]);
      expect(turnsOf(`WEBVTT\n\n${blocks.join("\n\n")}`).map((turn) => turn.text)).toEqual(cues.map((c) => c.text));
    });
    fc.assert(property, SETTINGS);
  });
});

describe("whatever the bytes", () => {
  function expectTurnsOrRefusal(input) {
    let turns;
    try {
      turns = readTranscript(input).turns;
    } catch (error) {
      expect(error).toBeInstanceOf(AppError);
      return;
    }
    for (const { speaker, text, start = 0 } of turns) {
      expect(`${speaker}: ${text}`).not.toMatch(/\p{Cc}|\s\s|^\s|\s$/u);
      expect(start).toBeGreaterThanOrEqual(0);
    }
  }
  const settings = { ...SETTINGS, numRuns: SETTINGS.numRuns * 5 };

  it("random bytes give clean turns or a refusal", () => {
    fc.assert(fc.property(fc.uint8Array({ maxLength: 600, size: "max" }), expectTurnsOrRefusal), settings);
  });

  it("a damaged export gives clean turns or a refusal", () => {
    const folder = new URL("samples/", import.meta.url);
    const samples = readdirSync(folder).flatMap((name) =>
      name.includes(".") ? [readFileSync(new URL(name, folder))] : [],
    );
    const damage = [fc.nat(2000), fc.nat(60), fc.uint8Array({ maxLength: 4 })];
    const property = fc.property(fc.constantFrom(...samples), ...damage, (bytes, at, cut, insert) =>
      expectTurnsOrRefusal(Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + cut)])),
    );
    fc.assert(property, settings);
  });
});
