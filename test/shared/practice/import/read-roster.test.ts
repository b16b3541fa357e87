import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readRoster } from "../../../../shared/practice/import/read-roster.ts";

const AT = { now: Date.parse("2026-12-22T12:00:00Z"), timeZone: "Europe/London" };
const read = (file) => readRoster(typeof file === "string" ? Buffer.from(file) : file, AT);
const students = (file) => read(file).rows.map(({ name, facts }) => ({ name, ...facts }));
const names = (file) => students(file).map(({ name }) => name);
const refusal = (file) => {
  try {
    return read(file);
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
};

it("reads a mentor's roster, and says what each column is", () => {
  const { rows, columns, skipped, warnings } = read(readFileSync(new URL("roster.csv", import.meta.url)));
  expect(columns.map(({ field }) => field).join(" ")).toBe(
    "name email path currentProject meets sessionMinutes rate status payer deadline",
  );
  expect(rows.filter(({ facts }) => facts.meets)).toHaveLength(14);
  expect(rows[4]).toEqual({
    line: 6,
    name: "Dev Patel",
    facts: {
      email: "dev@example.com",
      path: "Cloud Ops",
      currentProject: "P3 Containerise a shop",
      meets: "Saturdays 7 AM",
      sessionMinutes: 30,
      rate: "17.5",
      status: "active",
      payer: "self",
      deadline: "2027-01-30",
    },
  });
  expect([skipped, warnings]).toEqual([[], []]);
});

describe("the same roster, however it was saved", () => {
  const plain = "Name,Path,Minutes\nChloé Martin,,45\nBen Carter,Cloud Ops,30\n";
  const below = (rows) => plain.replace("\n", `\n${rows}\n`);

  it.each([
    ["semicolons", plain.replaceAll(",", ";")],
    ["tabs, in UTF-16", Buffer.from(`\ufeff${plain.replaceAll(",", "\t")}`, "utf16le")],
    ["Windows-1252 and CRLF", Buffer.from(plain.replaceAll("\n", "\r\n"), "latin1")],
    ["a sep= line", `\ufeffsep=^\n${plain.replaceAll(",", "^")}`],
    ["quotes and spaces", plain.replace(/[^,\n]+/g, ' "$&" ')],
    ["separate accents", plain.normalize("NFD")],
    ["titles", `Students,,\n\nName:,Dana Whitfield\n"Autumn, 2026"\n${plain}`],
    ["empty rows and columns", `${plain.replace(/^.+$/gm, ",$&,,\n,,,,,")} \n`],
    ["a row of units", below("-,,(min)")],
    ["headings in two rows", plain.replace("Name,Path,Minutes", "Name,Details,\n,Path,Minutes")],
    ["a repeated header", plain.replace("Ben", "Name,Path,Minutes\nBen")],
    ["a code fence", `\`\`\`csv\n${plain}\`\`\`\n`],
    ["a Markdown table", below("---,---,---").replace(/^.+$/gm, ",$&,").replaceAll(",", " | ")],
    ["placeholders and number formats", plain.replace(",,45", ",n/a,4.5E+01").replace("30", "30.0")],
    ["the name in two columns", "Surname,First name,Course,Duration (mins)\nMartin,Chloé,,45\nCarter,Ben,Cloud Ops,30"],
    ["Name beside Surname", "Name,Surname,Path,Minutes\nChloé,Martin,,45\nBen Carter,Carter,Cloud Ops,30"],
    ["the surname first", 'STUDENT_NAME,Path,Length (hours)\n"Martin, Chloé",,0.75\n"Carter, Ben",Cloud Ops,"0,5"'],
    ["full-width brackets", "Name,Path,Length （hours）\nChloé Martin,,0.75\nBen Carter,Cloud Ops,0.5"],
  ])("%s", (_, file) => {
    expect(students(file)).toEqual([
      { name: "Chloé Martin", sessionMinutes: 45 },
      { name: "Ben Carter", path: "Cloud Ops", sessionMinutes: 30 },
    ]);
  });

  it.each([
    "Total,,75",
    ",Total:,75",
    ",,75",
    "2 students",
    "* paid monthly",
    "Rates include VAT,,",
    "Last updated:,3 May",
    "Paused",
    "Tuesday",
  ])("skips and reports the row %j", (row) => {
    expect(read(`${plain}${row}`)).toMatchObject({ rows: { length: 2 }, skipped: [{ line: 4 }] });
  });

  it.each(["Ana de Souza", "maya okafor", "Are Hansen", "王小明", "Nan", "Sum Yi Tan", "Sam Reyes Jr."])(
    "keeps %s, who has only a name",
    (name) => {
      expect(names(`${plain}${name},,`)).toEqual(["Chloé Martin", "Ben Carter", name]);
      expect(names(`Students\nName\n${name}`)).toEqual([name]);
    },
  );
});

describe("columns", () => {
  it("are left out with a reason", () => {
    const { columns, rows } = read("ID,Name,Email (parent),Notes,Fee,Rate,,\n7,Ben,p@example.com,shy,1,35,x,");
    expect(columns.map(({ field, reason }) => field ?? reason)).toEqual([
      expect.stringContaining("not mentor-desk's student IDs"),
      "name",
      "No field has this name.",
      expect.stringContaining('call the column "Background"'),
      'The column "Rate" is used instead.',
      "rate",
      "It has no heading.",
    ]);
    expect(rows).toEqual([{ line: 2, name: "Ben", facts: { rate: "35" } }]);
  });

  it.each([
    ["Rate", "17,50", { rate: "17,50" }],
    ["Hourly rate (£)", "40", { rate: "40 £/hour" }],
    ["Rate (EUR/hour)", "$30 per session", { rate: "$30 per session" }],
    ["Price;Currency", "40/hour;CHF", { rate: "40 CHF/hour" }],
    ["Day;Time", "Tuesday;9:00:00 PM", { meets: "Tuesday 9:00 PM" }],
    ["Time", "Tue 18:00", { meets: "Tue 18:00" }],
    ["Duration", "0:45:00", { sessionMinutes: 45 }],
    ["E-mail", "Ben <ben@example.com>", { email: "ben@example.com" }],
    ["Nickname", '"Benny\nBC"', { aliases: ["Benny", "BC"] }],
    ["Deadline", "46402", { deadline: "2027-01-15" }],
    ["Deadline", "15-Jan-27", { deadline: "2027-01-15" }],
    ["Next session", "46402,75", { nextSession: "2027-01-15 18:00" }],
    ["Next session", "1/15/2027 0:00", { nextSession: "2027-01-15" }],
  ])("%s reads %j", (heading, cell, facts) => {
    expect(students(`Name;${heading}\nBen;${cell}`)).toEqual([{ name: "Ben", ...facts }]);
  });

  it.each([
    ["15/01/2027", "2027-04-03"],
    ["1/15/27", "2027-03-04"],
  ])("with a date like %s read 03/04/2027 as %s", (other, deadline) => {
    expect(students(`Name,Deadline\nBen,03/04/2027\nAnn,${other}`).map((each) => each.deadline)).toEqual([
      deadline,
      "2027-01-15",
    ]);
  });

  it("keep a quoted line break, and count its lines", () => {
    const { rows } = read('Name,Background\r\nBen,"Nurse, says ""hi""\r\nLikes SQL"\r\n\r\nAnn "Annie" Lee,');
    expect(rows).toEqual([
      { line: 2, name: "Ben", facts: {}, background: 'Nurse, says "hi"\nLikes SQL' },
      { line: 5, name: 'Ann "Annie" Lee', facts: {} },
    ]);
  });
});

it.each([
  ["", /^invalid_request: The roster is empty/],
  ["Name,Email\n", /no students below its header/],
  ["Who,Email,Rate,Role\nBen,b@example.com,35,x", /no name column: line 1 has "Who", "Email"/],
  ["Email,Rate,Path,Role\nb@example.com,35,Ops,Student", /no name column/],
  ["Name,Rate\nBen,35\n\nAnn,lots", /^invalid_request: Line 4, column "Rate": "lots" is not a rate/],
  ["Name,Slot\nBen,sometimes", /Line 2, column "Slot": "sometimes" is not a slot/],
  ["Name,Path\nBen,#REF!", /Line 2, column "Path": "#REF!" is a spreadsheet's error/],
  ["Name,Email\n,b@example.com\nAnn,", /Line 2 has no name/],
  ["Name,Rate\n12,35\nAnn,35", /Line 2 has "12" where a name should be/],
  ["Name,Rate\nBen,17,50", /Line 2 has more cells than the header/],
  ['Name,Path\nBen,"Ops\nAnn,Data', /Line 2 opens a quotation mark/],
  ['Name,Path\nBen,"Ops\nAnn,"Data"\nCy,Web', /Line 2 opens a quotation mark/],
  ["Name,Rate\nBen,35\nEmail,Name\nx,y", /Line 3 starts a second table/],
  ["Name,Email\nSam Lee,a@example.com\nsam lee,", /Line 3 has the same name as line 2/],
  ["Name,ID\nBen,stu_1", /Line 2, column "ID": "stu_1" is not a student ID/],
  [`Name,ID\nBen,stu_${"a".repeat(16)}\nAnn,stu_${"a".repeat(16)}`, /Line 3 has the same student ID as line 2/],
  ["Name,Deadline\nBen,03/04/2027", /^ambiguous_date: Line 2.*2027-04-03 or 2027-03-04, and no other date/],
  ["Name,Deadline\nBen,13/04/2027\nAnn,4/13/2027\nCy,3/4/2027", /^ambiguous_date: Line 4.*both orders/],
  ["Name,Deadline\nBen,30/02/2027", /^invalid_date: Line 2/],
  ["<html><table>", /^unsupported_format: .*web page/],
])("refuses %j", (file, message) => expect(refusal(file)).toMatch(message));

it("refuses a workbook, and a file that is too large", () => {
  expect(refusal(zipSync({ "xl/workbook.xml": strToU8("<workbook/>") }))).toMatch(
    /^unsupported_format: .*\.xlsx.*as CSV/,
  );
  expect(refusal(Buffer.from("d0cf11e0a1b11ae1", "hex"))).toMatch(/^unsupported_format: .*\.xls/);
  expect(refusal(`Name\n${"Ben\n".repeat(10_001)}`)).toMatch(/^too_large/);
});

it.each(["Tomasz Wi?niewski", "ChloÃ© Martin", "Micha³ Nowak"])("warns that %s is garbled", (name) => {
  expect(read(`Name\n${name}`).warnings).toMatchObject([
    { code: "encoding_unknown", message: expect.stringContaining("line 2") },
  ]);
});
