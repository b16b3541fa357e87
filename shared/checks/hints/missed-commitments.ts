import type { Grounding } from "../evidence/grounding.ts";
import type { Claim } from "../evidence/types.ts";
import { stemsWithoutDueWords } from "../language/due-phrases.ts";
import { countShared, overlaps, stemsIn } from "../language/words.ts";
import { type Commitment, type LocatedCommitment, locateCommitments, withoutSpan } from "../tasks/commitments.ts";
import type { Owner } from "../tasks/owner.ts";
import { objectOf } from "../tasks/task.ts";

/** A set of tasks in which a rewording of a member also counts as a member. */
function createTaskSet(): { add(task: string, owner: Owner): void; has(task: string, owner: Owner): boolean } {
  const byStem = new Map<string, { stems: Set<string>; owner: Owner }[]>();
  return {
    add(task, owner) {
      const stems = objectOf(task);
      // Capped, so that a word that is in every task cannot make this quadratic.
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
export function missedCommitments(items: readonly Claim[], grounding: Grounding): Commitment[] {
  const found = locateCommitments(grounding);
  const covered = new Set<LocatedCommitment>();
  const known = createTaskSet();

  const cited = items.flatMap(({ text, evidence }) =>
    evidence.flatMap((each) => grounding.quotes.locate(each) ?? []).map((place) => ({ place, about: stemsIn(text) })),
  );
  for (const { place, about } of cited) {
    const quoted = found.filter((each) => each.turn === place.turn && overlaps(place, each));
    // One sentence may set two tasks, of which the item is only one.
    const meant = quoted.filter(({ task }) => countShared(stemsIn(task), about) > 0);
    for (const each of meant.length > 0 ? meant : quoted) covered.add(each);
    const words = grounding.turns[place.turn - 1]?.text.slice(place.from, place.to) ?? "";
    if (quoted.length === 0) known.add(words, "unclear");
    // Citing "Yes, I'll do that by Friday" covers the request that it answers.
    const request = found.findLast(({ turn }) => turn === place.turn - 1);
    if (request && stemsWithoutDueWords(words).size <= 1) covered.add(request);
  }
  for (const { task, owner } of covered) known.add(task, owner);

  const missed: Commitment[] = [];
  for (const each of found) {
    if (!each.clear || covered.has(each) || known.has(each.task, each.owner)) continue;
    missed.push(withoutSpan(each));
    known.add(each.task, each.owner);
  }
  return missed;
}
