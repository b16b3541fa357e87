import { lazy } from "../../base/lazy.ts";
import { WEEKDAY_NAMES } from "../../base/weekdays.ts";
import { stemOf, stemsIn, wordSet } from "./words.ts";

/** Words that any conversation uses, whatever it is about. */
const NOUNS = `time day week weekend month year hour minute second moment morning afternoon evening night today tomorrow
  tonight yesterday ${WEEKDAY_NAMES.join(" ").toLowerCase()} people person guy folk man woman everybody
  everyone somebody someone anybody anyone nobody everything nothing way idea point question answer problem trouble issue
  reason example case fact part piece place side end start beginning middle top bottom rest half couple number name word
  line step type version chance sense world life home work session call meeting mentor student project homework task
  progress screen camera mic note plan look news mind head hand top area level amount bunch ton topic detail difference
  result mistake help use need change list link course yourself myself itself themselves mine yours manager boss colleague friend hi hello bye god`;

const VERBS = `say said tell told ask see saw seen want make made take took taken give gave given come came went gone
  keep kept let put try find found feel felt seem show mean meant knew known thought talk speak spoke hear heard read
  write wrote written send sent run ran get goes happen become became leave left stay bring brought turn move stop begin
  finish add open close wait hope guess love hate believe remember forget understand learn explain pick choose sit live
  pay buy bought play hold set fix build built check catch lose lost matter depend allow include require create provide
  follow sound agree decide suppose wonder share stuck fall fit cost break broke drop spend spent`;

/** Adjectives and adverbs. */
const MODIFIERS = `good better best bad worse worst great nice fine cool perfect lovely awesome amazing interesting
  important big bigger biggest small smaller little long longer short high low new old first last next other same
  different whole entire real main own right wrong easy easier hard harder simple quick few less least enough every
  several certain actual specific particular general usual normal proper able ready happy sorry glad clear full free
  late later early earlier soon ago always never often sometimes already yet ever once twice back away around together
  else instead anyway though although without within against across along behind under above below per via super pretty
  almost rather far whatever either neither third fourth honest fair weird huge previous current final possible`;

const stemsOf = (list: string): Set<string> =>
  new Set([...wordSet(list)].flatMap((word) => [stemOf(word), stemOf(`${word}s`)]));

const everyday = lazy(() => ({
  all: stemsOf(`${NOUNS} ${VERBS} ${MODIFIERS}`),
  verbs: stemsOf(VERBS),
  modifiers: stemsOf(MODIFIERS),
}));

export const isEverydayStem = (stem: string): boolean => everyday().all.has(stem);
export const isEverydayVerb = (stem: string): boolean => everyday().verbs.has(stem);
export const isEverydayModifier = (stem: string): boolean => everyday().modifiers.has(stem);

/** The stems that could tell one subject from another. */
export const uncommonStemsIn = (text: string): string[] => [...stemsIn(text)].filter((stem) => !isEverydayStem(stem));
