import { isUnnamed, looksLikeName, MAX_LABEL } from "../../names/labels.ts";
import { countEach } from "../common/count-each.ts";
import type { Cue } from "./cue-speakers.ts";

/** A cue's id without the number that makes it unique: `Dana`, from `3 "Dana"` or `Dana-3`. `Speaker 2` keeps its own. */
export function nameInId(id: string): string {
  if (id.length > MAX_LABEL) return "";
  const name = id.replace(/^[\d\s."':-]+|["\s:]+$/g, "");
  return /^\p{L}+[ _]\d\d?$/u.test(name) && isUnnamed(name) ? name : name.replace(/["\s#_(-]*\d+\)?$/, "");
}

/** The cues with the speakers that their ids name. Undefined if the ids are numbers, or titles such as `Intro`. */
export function withSpeakersFromIds(cues: readonly Cue[]): Cue[] | undefined {
  const names = cues.map(({ id = "" }) => nameInId(id));
  const counts = countEach(names.filter(Boolean));
  // People take turns, so one of them comes back. Chapters do not.
  const changes = names.filter((name, at) => name && name !== names[at - 1]).length;
  if (counts.size < 2 || changes <= counts.size || counts.size > 100) return undefined;
  const named = [...counts].reduce((sum, [name, count]) => sum + (looksLikeName(name) ? count : 0), 0);
  return named * 2 >= cues.length ? cues.map((cue, at) => ({ ...cue, voice: names[at] })) : undefined;
}
