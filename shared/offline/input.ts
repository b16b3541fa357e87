import { createGrounding, type Grounding, namesByRole } from "../checks/evidence/grounding.ts";
import { looksEnglish } from "../checks/language/words.ts";
import type { readModelInput } from "../drafting/conversation/model-input.ts";
import type { Turn } from "../transcript/types.ts";
import { withoutInjections } from "./text/prompt-injection.ts";
import { type Sentence, sentencesIn } from "./text/sentences.ts";

type ModelRequest = ReturnType<typeof readModelInput>;

/** What the model was sent, analysed once for all sections. Prompt injections are removed from `turns`. */
export type OfflineInput = ModelRequest & {
  turns: readonly Turn[];
  sentences: Sentence[];
  /** The sentences including prompt injections, so that a disclosure next to one is still found. */
  allSentences: Sentence[];
  isEnglish: boolean;
  grounding: Grounding;
};

export function prepareInput(request: ModelRequest): OfflineInput {
  const { speech, roles, student, date, context } = request;
  const trusted = withoutInjections(speech);
  const sentences = sentencesIn(trusted, roles);
  const records = [context.student.background, context.notes.session?.notes ?? "", context.path.project?.text ?? ""];
  return {
    ...request,
    turns: trusted.turns,
    sentences,
    allSentences: trusted === speech ? sentences : sentencesIn(speech, roles),
    isEnglish: looksEnglish(sentences.flatMap(({ words }) => words)),
    grounding: createGrounding({
      turns: speech.turns,
      roles,
      student,
      otherNames: namesByRole(context.student.aliases, request.mentorNames),
      sessionDate: date,
      context: records,
    }),
  };
}
