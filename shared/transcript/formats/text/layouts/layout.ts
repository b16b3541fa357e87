import type { Notice } from "../../../../base/errors.ts";

/** The start of a turn. Its name and time take up `lines` lines, and `said` is any speech on those lines. */
export type TurnStart = { speaker: string | null; start?: number; said: string; lines: number };

/**
 * A layout is one way of marking turns in plain text, such as `Name: words`, or a name and a time above the speech.
 * Each is tried on the whole file, and the highest score wins. `turnStarts` is keyed by line index.
 */
export type Layout = {
  name: string;
  turnStarts: Map<number, TurnStart>;
  /** How well the layout fits the file: about one point for each turn that it is sure of. */
  score: number;
  timed: boolean;
  timeOfDay?: boolean;
  warnings?: Notice[];
};
