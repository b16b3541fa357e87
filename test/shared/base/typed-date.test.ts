import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatWhen } from "../../../shared/base/dates.ts";
import { findWhen, readWhen } from "../../../shared/base/typed-date.ts";

// Late on Thursday 24 December in New York, when it is already Friday in UTC.
const at = { now: Date.parse("2026-12-25T03:30:00Z"), timeZone: "America/New_York" };

describe("readWhen", () => {
  it.each([
    ["2026-12-22", "2026-12-22"],
    [" 2026/12/2 ", "2026-12-02"],
    ["20261222", "2026-12-22"],
    ["2026年12月22日", "2026-12-22"],
    ["22 December 2026", "2026-12-22"],
    ["Tuesday, the 22nd of December, 2026", "2026-12-22"],
    ["22-Dec-26", "2026-12-22"],
    ["dec. 22", "2026-12-22"],
    ["3 Jan", "2027-01-03"],
    ["Dec 22, 2026 at 4:30\u202fPM", "2026-12-22 16:30"],
    ["Dec 22 at 12 a.m.", "2026-12-22 00:00"],
    ["22 Dec 4pm", "2026-12-22 16:00"],
    ["22 Dec 16:30", "2026-12-22 16:30"],
    ["22 Dec 2026, 16.30", "2026-12-22 16:30"],
    ["4pm on 22 December", "2026-12-22 16:00"],
    ["22/12/2026", "2026-12-22"],
    ["12/22/26, 4:30 PM", "2026-12-22 16:30"],
    ["\u200e22.\u200e12.\u200e2026", "2026-12-22"],
    ["04/04/2026", "2026-04-04"],
    ["Friday 03/04/2026", "2026-04-03"],
    ["2026-12-22 23:45", "2026-12-22 23:45"],
    ["2026-12-22T23:45:00", "2026-12-22 23:45"],
    ["2026-12-23T03:45:00.000Z", "2026-12-22 22:45"],
    ["2026-12-22T23:45:00-05:00", "2026-12-22 23:45"],
    ["2026-12-23T08:00+05:30", "2026-12-22 21:30"],
    ["Tue, 22 Dec 2026 22:00:00 -0800", "2026-12-23 01:00"],
    ["Tue Dec 22 2026 16:30:00 GMT-0500 (Eastern Standard Time)", "2026-12-22 16:30"],
    ["December 22, 2026 at 4:30:00 PM PST", "2026-12-22 19:30"],
    ["22 December 2026 at 16:30 GMT+1", "2026-12-22 10:30"],
    ["Tuesday, December 22, 2026 at 4:30:00 PM Eastern Standard Time", "2026-12-22 16:30"],
    ["Tuesday 22 December 2026 at 16:30:00 Central European Standard Time", "2026-12-22 10:30"],
    ["July 1, 2026 at 11:00:00 PM Pacific Daylight Time", "2026-07-02 02:00"],
    ["22 Dec 2026 at 16:30:00 Greenwich Mean Time", "2026-12-22 11:30"],
    ["22 Dec 25", "2025-12-22"],
    ["22 Dec 26 4pm", "2026-12-22 16:00"],
    ["Dec 22 '26", "2026-12-22"],
    ["22 Dec ’19", "2019-12-22"],
    ["Dec 22, 2026 4:30 PM - 5:30 PM", "2026-12-22 16:30"],
    ["Dec 22 11:30–12:30 PM", "2026-12-22 11:30"],
    ["Dec 22 11 to 1am", "2026-12-22 23:00"],
    ["2026-12-22 16:30 - 17:30", "2026-12-22 16:30"],
    ["Dec 22 4:30 - 5:30 PM PST", "2026-12-22 19:30"],
    ["yesterday evening", "2026-12-23"],
    ["yesterday evening at 7:30", "2026-12-23 19:30"],
    ["yesterday morning at 7:30", "2026-12-23 07:30"],
    ["tomorrow night", "2026-12-25"],
    ["today", "2026-12-24"],
    ["Yesterday", "2026-12-23"],
    ["last night", "2026-12-23"],
    ["tomorrow at noon", "2026-12-25 12:00"],
    ["4:30pm yesterday", "2026-12-23 16:30"],
    ["last Tuesday", "2026-12-22"],
    ["last thursday", "2026-12-17"],
    ["2 days ago", "2026-12-22"],
    ["Thursday", "2026-12-24"],
  ])("reads %j as %s", (text, when) => {
    expect(formatWhen(readWhen(text, at))).toBe(when);
  });

  it.each([
    ["May 5", "2027-05-05", "2026-05-05"],
    ["Dec 28", "2026-12-28", "2026-12-28"],
    ["3 Jan", "2027-01-03", "2027-01-03"],
    ["May 5 2027", "2027-05-05", "2027-05-05"],
  ])("reads %j as %s, or as %s where the past is expected", (text, nearest, past) => {
    expect([readWhen(text, at).date, readWhen(text, { ...at, preferPast: true }).date]).toEqual([nearest, past]);
  });

  it("gives a time only when one was typed", () => {
    expect(readWhen("yesterday", at)).toStrictEqual({ date: "2026-12-23" });
  });

  it("takes an abbreviation that zones share as the mentor's own", () => {
    const inDublin = { ...at, timeZone: "Europe/Dublin" };
    expect(readWhen("1 July 2026 at 01:00 IST", inDublin)).toEqual({ date: "2026-07-01", time: "01:00" });
  });

  it.each([
    ["03/04/2026", /3 April 2026 \(2026-04-03\) or 4 March 2026 \(2026-03-04\)/],
    ["3.4.26 16:00", /2026-04-03.*2026-03-04/],
    ["Tuesday", /2026-12-22.*2026-12-29/],
  ])("refuses %j with both readings", (text, readings) => {
    const error = { code: "ambiguous_date", message: expect.stringMatching(readings) };
    expect(() => readWhen(text, at)).toThrow(expect.objectContaining(error));
  });

  it.each([
    "",
    "soon",
    "2026-02-30",
    "2026-13-01",
    "29 February 2026",
    "31/04/2026",
    "December 2026",
    "16:30",
    "2026-12-22 25:00",
    "2026-12-22 16:61",
    "Dec 22 at 13pm",
    "2026-12-22 banana",
    "2026-12-222",
    "not 2026-12-22",
    "yesterdayish",
    "2026-12-22 to 2026-12-23",
    "2026-12-22 10:00-11:00",
    "2026-12-22T10:00+25:00",
    "2026-12-22 10:00 XYZT",
    "2026-12-22 10:00 Lunch Time",
    "22 Dec 16",
    "Monday 22 December 2026",
  ])("refuses %j", (text) => {
    expect(() => readWhen(text, at)).toThrow(expect.objectContaining({ code: "invalid_date" }));
  });

  it("reads back any day as British and American phones write it", () => {
    const day = fc.date({ min: new Date("2000-01-01"), max: new Date("2045-01-01"), noInvalidDate: true });
    const styles = [fc.constantFrom("en-GB", "en-US"), fc.constantFrom("medium", "long", "full")];
    const property = fc.property(day, ...styles, (date, locale, dateStyle) => {
      const text = date.toLocaleString(locale, { dateStyle, timeStyle: "short", timeZone: "UTC" });
      expect(formatWhen(readWhen(text, at))).toBe(date.toISOString().slice(0, 16).replace("T", " "));
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("findWhen", () => {
  it.each([
    ["Session 4 - 3 March 2026 (cancelled)", "2026-03-03"],
    ["Session 4 March 3, 2026", "2026-03-03"],
    ["Session 4 Dec 3", "2026-12-03"],
    ["Session 12 - Dec 15", "2026-12-15"],
    ["Session 15 Dec", "2026-12-15"],
    ["Session 3/8: 2026-12-15", "2026-12-15"],
    ["15 Dec 30 min", "2026-12-15"],
    ["Maya 12/22", "2026-12-22"],
    ["maya_2026-12-15_notes", "2026-12-15"],
    ["2026-12-15: kick-off", "2026-12-15"],
    ["Kick-off, 5 January", "2027-01-05"],
    ["2026-03-03T16:30:00-05:00", "2026-03-03 16:30"],
    ["Check-in 2026-03-04T02:00:00.000Z", "2026-03-03 21:00"],
    ["2026-03-03 10:00-11:00", "2026-03-03 10:00"],
    ["Dec 22, 4:30–5:30pm", "2026-12-22 16:30"],
    ["Dec 22 11-1pm", "2026-12-22 11:00"],
    ["Dec 22 16:30 PROJECT review", "2026-12-22 16:30"],
    ["2026-12-22 - 2 topics", "2026-12-22"],
    ["15 Dec (moved from 8 Dec 2026)", "2026-12-15"],
  ])("finds the date in %j", (title, when) => {
    expect(formatWhen(findWhen(title, at))).toBe(when);
  });

  it.each([
    "Resources",
    "Tuesday",
    "Notes from yesterday",
    "Session 4",
    "Session 3/14",
    "Plan for March 2026",
    "Maya 2",
    "Project 2 may change",
    "Python 3.13.10",
    "Top 10 decisions",
    "Session 03/04/2026",
    "30 February 2026",
  ])("finds none in %j", (title) => {
    expect(findWhen(title, at)).toBeUndefined();
  });
});
