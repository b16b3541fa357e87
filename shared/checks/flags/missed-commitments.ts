import type { Grounding } from "../evidence/grounding.ts";
import type { Evidence } from "../evidence/types.ts";
import { stemsWithoutDueWords } from "../language/due-phrases.ts";
import { countShared, overlaps } from "../language/words.ts";
import { type Commitment, type Found, findWithSpans, withoutSpan } from "../tasks/commitments.ts";
import type { Owner } from "../tasks/owner.ts";
import { objectOf } from "../tasks/task.ts";

/** Tasks already accounted for. They are compared without their verbs: "get the pipeline done" restates "rebuild" it. */
function createLedger(): { add(task: string, owner: Owner): void; has(task: string, owner: Owner): boolean } {
  const byStem = new Map<string, { stems: Set<string>; owner: Owner }[]>();
  return {
    add(task, owner) {
      const stems = objectOf(task);
      // Bounded, so that a word in every task cannot make this quadratic.
      for (const stem of stems) byStem.set(stem, [...(byStem.get(stem) ?? []).slice(-20), { stems, owner }]);
    },
    has(task, owner) {
      const stems = objectOf(task);
      return [...stems]
        .flatMap((stem) => byStem.get(stem) ?? [])
        .filter((other) => other.owner === owner || other.owner === "unclear" || owner === "unclear")
        .some((other) => countShared(stems, other.stems) > Math.min(stems.size, other.stems.size) / 2);
    },
  };
}

/** Clear commitments that no action item cites, each once however often it was said. */
export function missedCommitments(cited: Evidence[], grounding: Grounding): Commitment[] {
  const found = findWithSpans(grounding);
  const covered = new Set<Found>();
  const ledger = createLedger();

  for (const place of cited.flatMap((each) => grounding.quotes.locate(each) ?? [])) {
    const quoted = found.filter((each) => each.turn === place.turn && overlaps(place, each));
    for (const each of quoted) covered.add(each);
    const words = grounding.turns[place.turn - 1]?.text.slice(place.from, place.to) ?? "";
    if (quoted.length === 0) ledger.add(words, "unclear");
    // "Yes, I'll do that by Friday" stands for the request that it answers.
    const request = found.findLast(({ turn }) => turn === place.turn - 1);
    if (request && stemsWithoutDueWords(words).size <= 1) covered.add(request);
  }
  for (const { task, owner } of covered) ledger.add(task, owner);

  const missed: Commitment[] = [];
  for (const each of found) {
    if (!each.clear || covered.has(each) || ledger.has(each.task, each.owner)) continue;
    missed.push(withoutSpan(each));
    ledger.add(each.task, each.owner);
  }
  return missed;
}
