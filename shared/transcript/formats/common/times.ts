import type { Turn } from "../../types.ts";
import type { Line } from "./lines.ts";

/** `0:03`, `1:02:03`, `00:00:03.120` or `4:30 PM`, as part of a larger pattern. It captures nothing. */
export const TIME = String.raw`(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,3})?(?: ?[AaPp][Mm]\b)?`;

/** The date that some tools put before a time of day. Optional, and captures nothing. */
export const DATE_BEFORE = String.raw`(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? )?`;

/**
 * A first time under this many seconds counts from the start of a recording. A later one, like `4:30`, may be a time of
 * day.
 */
export const EARLY_START = 120;

const HOUR = 3600;
const DAY = 24 * HOUR;
const LONGEST_SESSION = 6 * HOUR;

/** With `unpadded`, the fraction is a number of milliseconds: older Teams files write 2.09 seconds as `0:0:2.90`. */
export function secondsOf(time: string, unpadded = false): number {
  const [, clock = "", fraction = "", half] = /^([\d:]+)(?:[.,](\d+))? ?([ap])?/i.exec(time) ?? [];
  const parts = clock.split(":", 3).map(Number);
  if (half) {
    const [hours = 0, minutes = 0, seconds = 0] = parts;
    return ((hours % 12) + (half.toLowerCase() === "p" ? 12 : 0)) * HOUR + minutes * 60 + seconds;
  }
  const whole = parts.reduce((total, part) => total * 60 + part, 0);
  return (whole * 1000 + Math.round(unpadded ? Number(fraction) : Number(`0.${fraction}0`) * 1000)) / 1000;
}

/**
 * Turns times of day into seconds since the first words. They are times of day if the format says so, or if the first
 * is later than any session could last.
 */
export function countFromStart(pieces: Turn[], knownTimeOfDay: boolean): Turn[] {
  const first = pieces.find((piece) => piece.start !== undefined)?.start;
  if (first === undefined || (!knownTimeOfDay && first < LONGEST_SESSION)) return pieces;
  for (const piece of pieces) {
    if (piece.start === undefined) continue;
    const elapsed = piece.start - first;
    piece.start = elapsed < -DAY / 2 ? elapsed + DAY : Math.max(0, elapsed);
  }
  return pieces;
}

const BARE_TIME = new RegExp(String.raw`^[[(@]?(${TIME})[\])]?(?: -)?$`);

/** The time on a line that holds nothing else. */
export const bareTime = (line: Line | undefined): string | undefined =>
  line && line.text.length < 20 ? BARE_TIME.exec(line.text)?.[1] : undefined;

export const SPAN = `(${TIME})(?: ?[-–] ?${TIME})?`;
const TIME_FIRST = new RegExp(String.raw`^(?:[[(]${DATE_BEFORE}${SPAN}[\])]:?\s*|${SPAN}\s+)(?:[-–|]\s+)?`);

/** A time that opens a line, and the rest of the line. */
export function splitTime(text: string): { start: number; rest: string; bracketed: boolean } | undefined {
  const found = TIME_FIRST.exec(text);
  if (!found) return undefined;
  return { start: secondsOf(found[1] ?? found[2] ?? ""), rest: text.slice(found[0].length), bracketed: !!found[1] };
}

export const hasTimestamp = (line: Line): boolean => (bareTime(line) ?? splitTime(line.text)) !== undefined;
