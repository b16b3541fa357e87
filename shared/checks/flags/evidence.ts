import type { Evidence } from "../evidence/types.ts";
import type { Problem } from "../levels.ts";

export const checkHasWords = (text: string): Problem[] =>
  /[\p{L}\p{N}]/u.test(text) ? [] : [{ code: "empty_text", message: "The statement is empty." }];

export const checkHasEvidence = (evidence: readonly Evidence[]): Problem[] =>
  evidence.length > 0 ? [] : [{ code: "no_evidence", message: "The statement cites nothing in the transcript." }];
