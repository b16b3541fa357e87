/** Words of the transcript, and the turn in which they start. Turns and sentences are numbered from 1. */
export type Evidence = { turn: number; quote: string; sentence?: number };

/** Stands for the mentor's instructions, as a sentence's number and as a turn's. */
export const INSTRUCTIONS = 0;

export const citesInstructions = (evidence: readonly Evidence[]): boolean =>
  evidence.some(({ turn }) => turn === INSTRUCTIONS);

export type Claim = { text: string; evidence: Evidence[] };

/** A claim to check. With `isTask` the text is work to be done, so any time that it names is a due date. */
export type Statement = Claim & { isTask?: boolean };

/** Evidence with its speaker and time. `found` means that the words were said, not that they prove the claim. */
export type ShownEvidence = Evidence & { speaker: string | null; start?: number; found: boolean };

/** At most `count` quotes. The first ones set a task, and the last ones settle it. */
export const firstAndLast = (evidence: readonly Evidence[], count: number): Evidence[] =>
  evidence.length > count ? [...evidence.slice(0, count / 2), ...evidence.slice(-count / 2)] : [...evidence];
