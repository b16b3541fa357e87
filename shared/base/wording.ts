// Wording that drafts, the command and the web page share. It imports nothing, so that a browser can load it.

/** A draft's fixed headings. Every other heading comes from its workflow. */
export const DRAFT_HEADINGS = {
  concerns: "⚠ Concerns (for you alone)",
  flags: "⚠ Check before you use this draft",
  warnings: "Worth knowing",
  notes: "Notes (saved when you approve)",
  report: "Report (the only part to share)",
};

/** Added to a flagged line when it is saved unread, so that the next brief does not treat the line as a fact. */
export const UNCONFIRMED = " (unconfirmed)";

/** The lists of what a mentor owes. */
export const OWED_TITLES = {
  "write-up": "Not written up",
  draft: "Waiting for approval",
  report: "Reports to send",
  promise: "Your promises",
};

export const OFFLINE_NOTICE =
  "Made without a language model, by the offline drafter. It is a demonstration, and misses most tasks and disclosures in natural speech.";

export const formatCount = (count: number): string => count.toLocaleString("en-US");

/** `45 min`, `2 h` or `2 h 15 min`. */
export function minutesText(minutes: number | undefined): string {
  if (minutes === undefined) return "";
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

/** `turn 4`, or `turns 4, 7`. */
export const listTurns = (turns: readonly number[]): string =>
  `${turns.length === 1 ? "turn" : "turns"} ${turns.join(", ")}`;

/** A position in a recording: `4:05` or `1:04:05`. */
export function clockTime(seconds: number): string {
  const whole = Math.floor(seconds);
  const two = (part: number): string => String(part).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(whole % 60)}`;
}
