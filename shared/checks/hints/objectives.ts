import { contentStems, quoted, stemOf, wordsOf } from "../language/words.ts";
import type { Problem } from "../levels.ts";

/** A state of mind, or open-ended effort. Matches English only, so other languages are never flagged. */
const STATE_OF_MIND =
  /^(?:(?:the student|they|she|he|\p{L}+) (?:will|should|to) |to |try to |continue to |(?:a |an )?(?:better|deeper|good|solid) )?(?:understand(?:ing)?|learn|know|grasp|appreciate|explore|study|improve|practi[sc]e|work on|think about|look into|focus on|keep \w+ing|continue|make progress|review|read (?:up|about|more)|(?:get|be|become|feel|gain|build|develop|deepen) (?:a |an |more |her |his |their )?(?:better|good|comfortable|familiar|confident|confidence|understanding|intuition|feel))\b/iu;
const PURELY_MENTAL = /understand|know|grasp|appreciate|better|comfortable|familiar|confiden|intuition|progress/i;
const FEELING =
  /\b(?:understands?|understood|understanding|feels?|knows?|comfortable|confident|familiar|makes sense|clicks?|better|improve[sd]|happy|satisfied|good enough)\b/i;
const OBSERVABLE =
  /\d|\b(?:two|three|four|five|ten|than|explain\w*|show\w*|writ\w+|pass\w*|runs?|sent|send\w*|shar\w+|submit\w*|push\w*|commit\w*|merg\w+|present\w*|demo\w*|solv\w+|answer\w*|list\w*|notebook|report|summary|plots?|charts?|tables?|tests?|scripts?|repo\w*|quiz|exercises?|page|paragraph|draft|chapter|guide|notes|plan)\b/i;
const PLACEHOLDER = /^(?:n\/?a|tb[dca]|none|unknown|unclear|not (?:stated|specified|said|discussed))\.?$/i;
const COMPLETION_WORDS =
  "done complete completed finish finished ready achieved accomplished task objective deliverable work fully successfully properly";

const isBlank = (text: string): boolean => wordsOf(text).length === 0 || PLACEHOLDER.test(text.trim());

/** Finds an objective that lacks something to hand over, or a way to tell that it is done. */
export function checkObjective({ deliverable, doneWhen }: { deliverable: string; doneWhen: string }): Problem[] {
  const problems: Problem[] = [];
  const hint = (code: Problem["code"], message: string): number => problems.push({ code, message });
  const hasTest = OBSERVABLE.test(doneWhen);

  if (isBlank(deliverable)) hint("objective_no_deliverable", "The objective names nothing to make or hand over.");
  else if (
    STATE_OF_MIND.test(deliverable.trim()) &&
    !OBSERVABLE.test(deliverable) &&
    (PURELY_MENTAL.test(deliverable) || !hasTest)
  ) {
    hint("objective_vague", `The objective ${quoted(deliverable)} names nothing that could be made or shown.`);
  }

  if (isBlank(doneWhen)) hint("objective_no_test", "The objective gives no way to tell that it is done.");
  else if (isCircular(deliverable, doneWhen)) {
    hint(
      "objective_circular",
      `${quoted(doneWhen)} only repeats the objective; it needs something that can be seen or measured.`,
    );
  } else if (FEELING.test(doneWhen) && !hasTest) {
    hint("objective_vague", `${quoted(doneWhen)} is not something that can be seen or measured.`);
  }
  return problems;
}

function isCircular(deliverable: string, doneWhen: string): boolean {
  // "Rebuilt" repeats "rebuild".
  const baseForm = (stem: string): string => stem.replace(/(?<=buil|sen)t$/, "d").replace(/^writt?en$|^wrot$/, "writ");
  const given = new Set(
    [...contentStems(wordsOf(deliverable)), ...COMPLETION_WORDS.split(" ").map(stemOf)].map(baseForm),
  );
  const addsNothing = contentStems(wordsOf(doneWhen)).every((stem) => given.has(baseForm(stem)));
  // A deliverable with its own measure, such as "Get all 12 tests to pass", may be repeated.
  return addsNothing && !/\d ?%|\b(?:pass\w*|above|below|under|over|least)\b/i.test(doneWhen);
}
