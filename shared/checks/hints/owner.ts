import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { isPromiseBySpeaker } from "../language/other-languages.ts";
import { countShared, overlaps, stemsIn } from "../language/words.ts";
import type { Problem } from "../levels.ts";
import { type Owner, ownerOf } from "../tasks/owner.ts";

const UNASSIGNED =
  /\b(?:some(?:body|one)|any(?:body|one)|one of us|whoever)(?:['’]ll| (?:\w+ly )?(?:should|could|must|might|will|(?:needs|has|ought) to))\b|\b(?:can|could|should) (?:some|any)(?:body|one)\b/i;

/** A quote together with the start of its sentence, which the model may have left out. */
function withSentenceStart({ turn, from, to }: Place, { turns }: Grounding): string {
  const text = turns[turn - 1]?.text ?? "";
  return (
    (text
      .slice(Math.max(0, from - 40), from)
      .split(/[.?!,;]/)
      .at(-1) ?? "") + text.slice(from, to)
  );
}

/**
 * Doubts an owner that the quotes contradict or do not show. If a quote covers two people's tasks, `task` (the action
 * item's text) selects the one that is meant.
 */
export function checkOwner(owner: Owner, evidence: Evidence[], grounding: Grounding, task = ""): Problem[] {
  if (owner === "unclear") return [];
  const places = evidence.flatMap((each) => grounding.quotes.locate(each) ?? []);
  // With no words of the transcript there is nothing to compare: the line is flagged, or rests on the instructions.
  if (places.length === 0) return [];

  const wanted = stemsIn(task);
  const readings = places.flatMap((place) => {
    const speaker = grounding.turns[place.turn - 1]?.speaker ?? null;
    const clauses = grounding.clausesIn(place.turn).filter((clause) => overlaps(clause, place));
    const role = grounding.roles.get(speaker ?? "");
    const words = grounding.turns[place.turn - 1]?.text.slice(place.from, place.to) ?? "";
    if (clauses.length === 0 && role && isPromiseBySpeaker(words)) return [{ turn: place.turn, owner: role, fit: 0 }];
    return clauses.map((clause) => ({
      turn: place.turn,
      owner: ownerOf(clause, speaker, grounding),
      fit: countShared(stemsIn(clause.body), wanted),
    }));
  });
  // Judged turn by turn, because a reply such as "I'll do that" may take over the task without naming it.
  const bestFit = new Map<number, number>();
  for (const { turn, fit } of readings) bestFit.set(turn, Math.max(fit, bestFit.get(turn) ?? 0));
  const meant = readings.filter(({ turn, fit }) => fit === bestFit.get(turn));
  if (meant.some((each) => each.owner === owner)) return [];

  const other = meant.find((each) => each.owner !== "unclear");
  if (other) {
    const message = `The words quoted from turn ${other.turn} make this the ${other.owner}'s task, not the ${owner}'s.`;
    return [{ code: "owner_mismatch", message }];
  }
  const unassigned = places.find((place) => UNASSIGNED.test(withSentenceStart(place, grounding)));
  // A later quote from the owner counts as accepting: "Leave it with me" matches no clause pattern.
  const isAccepted = places.some(
    ({ turn }) =>
      unassigned && turn > unassigned.turn && grounding.roles.get(grounding.turns[turn - 1]?.speaker ?? "") === owner,
  );
  if (unassigned && !isAccepted) {
    const message = `The words quoted from turn ${unassigned.turn} give this task to nobody, so the ${owner} as its owner is a guess; the owner is unclear.`;
    return [{ code: "owner_guessed", message }];
  }
  const speakerIsKnown = places.some(({ turn }) => grounding.roles.has(grounding.turns[turn - 1]?.speaker ?? ""));
  if (speakerIsKnown) return [];
  const message = `The transcript does not show who said this, so the ${owner} as its owner is a guess; the owner is unclear.`;
  return [{ code: "owner_guessed", message }];
}
