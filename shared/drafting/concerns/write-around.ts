import { MAX_MODEL_CALLS } from "../../agent/loop.ts";
import { AppError, isTransient, type Notice } from "../../base/errors.ts";
import { type Speech, withoutSentences } from "../../checks/evidence/sentences.ts";
import { INSTRUCTIONS, type ShownEvidence } from "../../checks/evidence/types.ts";
import { concernTerms, echoes } from "../../checks/flags/concern-echo.ts";
import { type CheckedLine, isFlagged, showEvidence } from "../answer/checked-answer.ts";
import type { Writer, Written } from "../conversation/writer.ts";
import type { DraftOptions, Job } from "../job.ts";
import { enoughIsLeft, flagEchoes, flagEchoesInReport, OVERRULED, redraftNotice } from "./concerns.ts";
import { sentencesToCut } from "./passages.ts";

/** `written` is absent if the notes and the report could not be drafted without the concerns. */
type Outcome = { written?: Written; concerns: CheckedLine[]; leftOut: ShownEvidence[]; warnings: Notice[] };

/**
 * An answer that reports a concern is thrown away, and a new conversation starts without those sentences. So the model
 * that writes the notes and the report has never seen them, unless the mentor has overruled the concerns.
 */
export async function writeAroundConcerns(
  writer: Writer,
  job: Job,
  whole: Speech,
  { tracker, mayRetry }: DraftOptions,
): Promise<Outcome> {
  let { concerns, written } = await writer.write(whole, job.instructions);
  const terms = (): string[] => concernTerms(concerns, whole.sentences, writer.known);
  if (written && job.allow?.includes("concern")) {
    const checked = flagEchoesInReport(written.checked, terms());
    return { written: { ...written, checked }, concerns, leftOut: [], warnings: [OVERRULED] };
  }
  if (concerns.length === 0) return { written, concerns, leftOut: [], warnings: [] };

  let cut = new Set<number>();
  while (!written) {
    const cited = concerns.flatMap(({ evidence }) => evidence.flatMap(({ sentence }) => sentence ?? []));
    cut = sentencesToCut(whole.sentences, new Set(cited));
    if (echoes(job.instructions ?? "", terms())) cut.add(INSTRUCTIONS);
    const speech = withoutSentences(whole, cut);
    // A concern is flagged when its sentences are not known, and then nothing is safe to draft from.
    if (concerns.some(isFlagged) || !enoughIsLeft(speech) || tracker.calls >= MAX_MODEL_CALLS) break;
    try {
      const redraft = await writer.write(speech, cut.has(INSTRUCTIONS) ? undefined : job.instructions);
      concerns = [...concerns, ...redraft.concerns];
      written = redraft.written;
    } catch (error) {
      // Unless another attempt will follow, return the concerns without notes: the mentor must still see them.
      if (!(error instanceof AppError) || (mayRetry && isTransient(error.code))) throw error;
      break;
    }
  }
  if (!written) return { concerns, leftOut: [], warnings: [] };

  const instructions = { turn: INSTRUCTIONS, sentence: INSTRUCTIONS, quote: job.instructions ?? "" };
  const leftOut = [instructions, ...whole.sentences]
    .filter(({ sentence }) => cut.has(sentence))
    .map((each) => showEvidence(each, whole.turns));
  const checked = flagEchoes(written.checked, terms());
  return { written: { ...written, checked }, concerns, leftOut, warnings: [redraftNotice(leftOut.length)] };
}
