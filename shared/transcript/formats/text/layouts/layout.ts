import type { Notice } from "../../../../base/errors.ts";

/** Where a turn opens. It takes up `lines` lines, and `said` is any speech on them. */
export type Opening = { speaker: string | null; start?: number; said: string; lines: number };

/** One way to read a file's lines: its openings, by the index of their first line. */
export type Layout = {
  name: string;
  openings: Map<number, Opening>;
  /** How well the layout explains the file: about one for each opening that it is confident of. */
  score: number;
  timed: boolean;
  timeOfDay?: boolean;
  warnings?: Notice[];
};
