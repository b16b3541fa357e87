import { createGrounding, type Grounding, namesByRole } from "../checks/evidence/grounding.ts";
import { looksEnglish } from "../checks/language/words.ts";
import type { readModelInput } from "../drafting/conversation/model-input.ts";
import { withoutInjection } from "./text/prompt-injection.ts";
import { markSubtitles, type Sentence, sentencesIn } from "./text/sentences.ts";

type ModelRequest = ReturnType<typeof readModelInput>;

/** What the model was sent, analysed once for all sections. Prompt injections are removed from `turns`. */
export type OfflineInput = ModelRequest & {
  sentences: Sentence[];
  /** The sentences including prompt injections, so that a disclosure next to one is still found. */
  allSentences: Sentence[];
  isEnglish: boolean;
  grounding: Grounding;
};

export function prepareInput(request: ModelRequest): OfflineInput {
  const { roles, student, date, context } = request;
  const said = markSubtitles(request.turns);
  const turns = said.map(withoutInjection);
  const sentences = sentencesIn(turns, roles);
  const records = [context.student.background, context.notes.session?.notes ?? "", context.path.project?.text ?? ""];
  return {
    ...request,
    turns,
    sentences,
    allSentences: turns.every((turn, at) => turn === said[at]) ? sentences : sentencesIn(said, roles),
    isEnglish: looksEnglish(sentences.flatMap(({ words }) => words)),
    grounding: createGrounding({
      turns: said,
      roles,
      student,
      otherNames: namesByRole(context.student.aliases, request.mentorNames),
      sessionDate: date,
      context: records,
    }),
  };
}
