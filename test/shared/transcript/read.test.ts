import { describe, expect, it } from "vitest";
import { readTranscript } from "../../../shared/transcript/read.ts";
import { wordFileOf } from "./word-file.ts";

const linesOf = (input) => readTranscript(input).turns.map(({ speaker, text }) => `${speaker ?? ""}|${text}`);
const codesOf = (input) => readTranscript(input).warnings.map((warning) => warning.code);
const vtt = (...texts) =>
  `WEBVTT\n\n${texts.map((text, at) => `00:0${at}.000 --> 00:0${at + 1}.000\n${text}`).join("\n\n")}`;

const TALK = [
  "Dana Whitfield|How did it go?",
  "Maya Okafor|Quite well.",
  "Dana Whitfield|Good.",
  "Maya Okafor|Thanks.",
];
const talkAs = (render, between = "\n") => TALK.map((turn, at) => render(...turn.split("|"), at)).join(between);
const typed = talkAs((name, text) => `${name}: ${text}`);
const otter = talkAs((name, text, at) => `${name}  0:0${at}\n${text}`, "\n\n");

describe("other layouts", () => {
  it.each([
    ["a time in brackets after the name", talkAs((name, text, at) => `${name} (00:0${at}):\n${text}`)],
    ["the same on one line", talkAs((name, text, at) => `${name} [00:00:0${at}]: ${text}`)],
    ["a time after the colon", talkAs((name, text, at) => `${name}: (00:0${at})\n${text}`)],
    ["a dash before the time", talkAs((name, text, at) => `${name} - 00:0${at}\n\n${text}`, "\n\n")],
    ["one space before the time", talkAs((name, text, at) => `${name} 0:0${at}\n${text}`)],
    ["speech run into the time", talkAs((name, text, at) => `${name}   0:0${at}${text}`)],
    ["a bare time before the label", talkAs((name, text, at) => `00:0${at} ${name}: ${text}`)],
    ["a linked time", talkAs((name, text, at) => `[@0:0${at}](https://example.com/t) - **${name}**\n${text}`, "\n\n")],
    ["bold that opens on the line above", talkAs((name, text, at) => `**  \n${name}** 0:0${at}  \n${text}`, "\n\n")],
    ["a name alone on its line", talkAs((name, text) => `${name}\n${text}`, "\n\n")],
    ["a label alone on its line", talkAs((name, text) => `${name}:\n${text}`)],
    ["names as headings", talkAs((name, text) => `#### ${name}\n\n${text}`, "\n\n")],
    ["names in brackets", talkAs((name, text) => `[${name}] ${text}`)],
    ["a dash after the name", talkAs((name, text) => `${name} - ${text}`)],
    ["a Speaker field", talkAs((name, text) => `Speaker: ${name}\n${text}`, "\n\n")],
    ["avatars", talkAs((name, text, at) => `${name.replace(/[^A-Z]/g, "")}\n${name}\n0:0${at}\n${text}`)],
    ["a date before the time", talkAs((name, text, at) => `[10/03/2026, 16:30:0${at}] ${name}: ${text}`)],
    ["the same after the name", talkAs((name, text, at) => `${name} (03/10/2026, 04:3${at} PM)\n${text}`)],
    ["a bare time after the colon", talkAs((name, text, at) => `${name}: 00:0${at} ${text}`)],
    ["a bare time between name and speech", talkAs((name, text, at) => `${name} 00:0${at} ${text}`)],
    ["bullets", talkAs((name, text) => `- ${name}: ${text}`)],
    ["a full-width colon", talkAs((name, text) => `${name}：${text}`)],
    ["no space after the colon", talkAs((name, text) => `${name}:${text}`)],
    ["turns joined into one line", typed.replaceAll("\n", " ")],
    [
      "Webex",
      `WEBVTT\n\n${talkAs((name, text, at) => `${at + 1} "${name}" (12)\n00:0${at}.000 --> 00:09.000\n${text}`, "\n\n")}`,
    ],
    ["Whisper's console", talkAs((name, text, at) => `[00:0${at}.000 --> 00:09.000]  ${name}: ${text}`)],
    ["JSON Lines", talkAs((name, text) => JSON.stringify({ speaker: { name }, text }))],
    [
      "JSON with NaN, a comment and a fence",
      `\`\`\`json\n// export\n[${talkAs((name, text) => `{"speaker":"${name}","start":NaN,"text":"${text}"},`)}]\n\`\`\``,
    ],
    ["text inside JSON", JSON.stringify({ transcript: typed })],
    ["a table with a title", `Export\n\nTime;Speaker;Text\n${talkAs((name, text, at) => `0:0${at};${name};${text}`)}`],
    ["a Markdown table", `| Speaker | Text |\n|---|---|\n${talkAs((name, text) => `| ${name} | ${text} |`)}`],
  ])("reads %s", (_, input) => {
    expect(linesOf(input)).toEqual(TALK);
  });

  it("finds a lower-case name that speaks once", () => {
    expect(linesOf(`${typed}\nsam reyes: quick question`)).toEqual([...TALK, "sam reyes|quick question"]);
  });

  // csv-parse joins the first two rows, even with relax_quotes, so tables have a splitter of their own.
  it("keeps a table's rows apart when a quotation opens in one and is not closed there", () => {
    const rows = ['Dana|"Split it first', 'Maya|you said "no" twice', 'Dana|"Tidy'];
    expect(linesOf(`speaker\ttext\n${rows.join("\n").replaceAll("|", "\t")}`)).toEqual(rows);
  });

  it.each(["1,200.5", "1.200,5", "1 200,5", "1.2005E+03", "１２００.５"])("reads %s in a table as seconds", (start) => {
    expect(readTranscript(`start;speaker;text\n${start};Dana;Hello.`).turns[0].start).toBe(1200.5);
  });

  it("counts a time of day from the first words, across midnight", () => {
    const { turns } = readTranscript("[Dana] 23:59:50\nLate.\n\n[Maya] 00:00:05\nVery.");
    expect(turns.map((turn) => turn.start)).toEqual([0, 15]);
  });

  it("sees when JSON counts in milliseconds", () => {
    const utterances = [250, 4100].map((start, at) => ({ speaker: "AB"[at], start, text: "Hello there." }));
    expect(readTranscript(JSON.stringify({ utterances })).turns.at(-1)).toMatchObject({
      speaker: "Speaker B",
      start: 4.1,
    });
  });

  it("reads a Word file as it shows, with tracked changes accepted", () => {
    const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
    const tabStops = "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>";
    const body = `<w:p>${tabStops}${run("Dana: By ")}<w:moveFrom>${run("Monday")}</w:moveFrom><w:ins>${run("Friday.")}</w:ins></w:p>`;
    expect(linesOf(wordFileOf(body))).toEqual(["Dana|By Friday."]);
  });
});

describe("what is not speech", () => {
  it.each([
    ["fields", `Session 4\nDate: 10 March\nMentor: Dana Whitfield\nStudent: Maya Okafor\n\n${typed}`],
    ["a title with a colon", `# Weekly Data Call: Transcript\n\n${typed}`],
    [
      "Otter's keywords",
      `Mon, Mar 10, 2026 4:30PM • 1:32\n\nSUMMARY KEYWORDS\nchurn\n\nSPEAKERS\nDana Whitfield\n\n${otter}`,
    ],
    ["a summary above", `Summary\nIt went well.\nMaya Okafor: deploy it.\n\nTranscript\n${typed}`],
    ["a summary below", `${otter}\n\nAction items\nMaya will deploy it.`],
    ["notes after the footer", `${typed}\nTranscription ended after 00:01:00\n📝 Notes\nMaya will deploy it.`],
    ["notices that someone joined or left", `Sam Reyes joined the meeting\n\n${otter}\n\nSam Reyes left the meeting`],
    ["WebVTT comments", `${vtt(...typed.split("\n"))}\n\nNOTE checked\nby nobody`],
  ])("leaves out %s", (_, input) => {
    expect(linesOf(input)).toEqual(TALK);
  });

  it.each([
    ["text_skipped", `Churn model review\n${typed}`],
    ["text_skipped", `${otter}\n\nSummary\nIt went well.`],
    ["speaker_uncertain", `${typed}\nCaveat: It is slow.`],
    ["speaker_uncertain", `${typed}\nSam: yeah`],
    ["chat_not_speech", "16:30:03 From Dana to Everyone:\n\thttps://example.com"],
    ["file_cut_short", "1\n00:00:01,000 --> 00:00:02,000\nHello.\n\n2\n00:00:0"],
    ["characters_lost", "Dana: The caf\ufffd data."],
  ])("warns with %s", (code, input) => {
    expect(codesOf(input)).toEqual([code]);
  });

  it("removes control characters, even those written as entities", () => {
    expect(linesOf(vtt("<v Da\u202ena>\u001b[31mRed&#27;[0m&#10;text\u0007</v>"))).toEqual(["Dana|Red text"]);
  });
});

describe("speech that looks like something else", () => {
  it.each([
    "One more thing: it is slow.",
    "Leakage: that is the word.",
    "Data leakage: That is the word.",
    "Step 2: Scale it.",
    "TODO: Scale it.",
    "See you at 4:30",
    "4:30",
    "Tuesday Evening\t4:30 works",
    "Transcript",
    "Summary",
    "I think she stopped transcription",
    "Use **kwargs and 2*3*4 in C:\\*.csv",
    "https://example.com/a",
  ])("keeps %j in its turn", (line) => {
    const expected = TALK.with(1, `Maya Okafor|Quite well. ${line.replace("\t", " ")}`);
    expect(linesOf(typed.replace("well.", `well.\n${line}`))).toEqual(expected);
    expect(linesOf(otter.replace("well.", `well.\n${line}`))).toEqual(expected);
  });

  it("keeps the words of a copy that starts in the middle of a turn", () => {
    expect(linesOf(`and so I tried again\n${typed}`)).toEqual(["|and so I tried again", ...TALK]);
    expect(linesOf(`and so I tried again\n\n${otter}`)).toEqual(["|and so I tried again", ...TALK]);
  });

  it("keeps both halves of a meeting that was restarted", () => {
    const half = `Check-in\nAttendees\nDana Whitfield\nTranscript\n${typed}\nMeeting ended after 00:01:32 👋\n`;
    expect(linesOf(half + half)).toEqual([...TALK, ...TALK]);
  });

  it("keeps repeated cues, numbers and a cue that starts with NOTE", () => {
    expect(linesOf(vtt("No.", "No.", "No.", "2", "NOTE the <b> tag"))).toEqual([
      "|No.",
      "|No.",
      "|No.",
      "|2",
      "|NOTE the <b> tag",
    ]);
  });

  it("does not give a cue without a name to the last speaker, where the tool names them all", () => {
    expect(linesOf(vtt("Dana: One.", "Dana: Two.", "Three.", "Maya: Four."))).toEqual([
      "Dana|One. Two.",
      "|Three.",
      "Maya|Four.",
    ]);
  });

  it("does not give an Otter paragraph without a name to the last speaker", () => {
    expect(linesOf(`${otter}\n\n0:09\nBye.`)).toEqual([...TALK, "|Bye."]);
  });

  it("does not take the first line of wrapped captions for a name, in a script without capitals", () => {
    const tops = ["今天我们", "先看模型", "然后讨论", "数据清理", "下周再见"];
    expect(linesOf(vtt(...tops.map((top) => `${top}\n好的`)))).toEqual(tops.map((top) => `|${top} 好的`));
  });

  it("gives captions without names no speaker for a stray colon", () => {
    expect(linesOf(vtt("Python: it is what we use.", "Right.", "Go on."))[0]).toBe("|Python: it is what we use.");
  });
});

describe("a mentor's rough notes", () => {
  it.each([
    "Maya 10 March\nProgress: baseline runs\nBlockers: scaling\nNext steps: rebuild by Friday",
    "Pandas: fine\nSQL: weak on joins\nGit: needs practice",
    "Pandas: Fine\nSQL: Weak on joins\nGit: Needs practice",
    "Went over the churn model.\nShe scaled before splitting.\nRecall was 0.91.\nMaya: rebuild by Friday\nMe: send notes",
    "Maya:\n- rebuild the pipeline\n- read chapter 3\nDana:\n- send notes",
    "Name: Maya Okafor\nBackground: Retail analyst.\nCareer Goal: Data scientist.\nFavourite Tools: Excel.\nGoals: Learn SQL.",
    "Maya came prepared\nTranscript\nnone, the recording failed",
    "Intake notes\nCurrent Role: nurse\nLearning Style: visual\nHours Per Week: 10\nShe wants to move to analytics.",
    "Current Role: Nurse.\nHome Town: Leeds.\nCareer Aim: Analyst.",
    "Met at 4:30\nNext session Tuesday 4:30\nBring the confusion matrix",
    "Maya Okafor 4:30\nWent over the model.\nRebuild by Friday.\nSend notes.",
    "Summary\nGood session\nAction items\nRebuild by Friday",
    "4:30 started late\n4:45 went over the model\n5:10 set homework",
  ])("keeps every line, with no speaker: %j", (notes) => {
    expect(linesOf(notes)).toEqual(notes.split("\n").map((line) => `|${line}`));
  });
});
