/** Turns are cited from 1. A model may send any number and any string, so neither is trusted. */
export type Evidence = { turn: number; quote: string };

export type Claim = { text: string; evidence: Evidence[] };

/** The speaker and the time come from the transcript. `found` says that the quote stands there, and no more. */
export type ShownEvidence = Evidence & { speaker: string | null; start?: number; found: boolean };
