/** A citation. Turns are numbered from 1. Both fields come from a model, so neither is trusted. */
export type Evidence = { turn: number; quote: string };

export type Claim = { text: string; evidence: Evidence[] };

/**
 * Evidence with the transcript's speaker and time. `found` means that the quote is there, not that it proves the claim.
 */
export type ShownEvidence = Evidence & { speaker: string | null; start?: number; found: boolean };
