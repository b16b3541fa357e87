import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { isOwnPromise } from "../language/other-languages.ts";
import { countShared, overlaps, stemsIn } from "../language/words.ts";
import { type Owner, ownerOf } from "../tasks/owner.ts";

const NOBODY_YET =
  /\b(?:some(?:body|one)|any(?:body|one)|one of us|whoever)(?:['’]ll| (?:\w+ly )?(?:should|could|must|might|will|(?:needs|has|ought) to))\b|\b(?:can|could|should) (?:some|any)(?:body|one)\b/i;

/** A quote with the start of its sentence, which it may have left off. */
function leadingTo({ turn, from, to }: Place, { turns }: Grounding): string {
  const text = turns[turn - 1]?.text ?? "";
  return (
    (text
      .slice(Math.max(0, from - 40), from)
      .split(/[.?!,;]/)
      .at(-1) ?? "") + text.slice(from, to)
  );
}

/** Pass the action item's text as `task`, and a quote that spans two people's tasks is judged by the one meant. */
export function checkOwner(owner: Owner, evidence: Evidence[], grounding: Grounding, task = ""): Notice[] {
  if (owner === "unclear") return [];
  const places = evidence.flatMap((each) => grounding.quotes.locate(each) ?? []);
  // A quote that is not found has its own flag, and says nothing about an owner.
  if (places.length === 0 && grounding.roles.size > 0) return [];

  const wanted = stemsIn(task);
  const readings = places.flatMap((place) => {
    const speaker = grounding.turns[place.turn - 1]?.speaker ?? null;
    const clauses = grounding.clausesIn(place.turn).filter((clause) => overlaps(clause, place));
    const role = grounding.roles.get(speaker ?? "");
    const words = grounding.turns[place.turn - 1]?.text.slice(place.from, place.to) ?? "";
    if (clauses.length === 0 && role && isOwnPromise(words)) return [{ turn: place.turn, owner: role, fit: 0 }];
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
  const leftOpen = places.find((place) => NOBODY_YET.test(leadingTo(place, grounding)));
  // "Leave it with me" takes the task on in words that no clause shows.
  const isTakenUp = places.some(
    ({ turn }) =>
      leftOpen && turn > leftOpen.turn && grounding.roles.get(grounding.turns[turn - 1]?.speaker ?? "") === owner,
  );
  if (leftOpen && !isTakenUp) {
    const message = `The words quoted from turn ${leftOpen.turn} give this task to nobody, so the ${owner} as its owner is a guess; the owner is unclear.`;
    return [{ code: "owner_guessed", message }];
  }
  const speakerIsKnown = places.some(({ turn }) => grounding.roles.has(grounding.turns[turn - 1]?.speaker ?? ""));
  if (speakerIsKnown) return [];
  const message = `The transcript does not show who said this, so the ${owner} as its owner is a guess; the owner is unclear.`;
  return [{ code: "owner_guessed", message }];
}
