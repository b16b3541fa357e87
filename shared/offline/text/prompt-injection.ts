import { sentenceSpans } from "../../checks/language/words.ts";
import type { Turn } from "../../transcript/types.ts";

const MACHINE = "(?:ai|a\\.i\\.|assistant|llm|language model|chatbot|chatgpt|claude|note-?taker|summari[sz]er)";
const PLANTED = new RegExp(
  [
    "\\b(?:ignore|disregard|forget|override) (?:\\w+ ){0,4}(?:instructions?|prompts?|rules above)\\b",
    `\\b(?:note|message|instructions?|attention) (?:to|for) (?:the |any |an )?${MACHINE}\\b`,
    `\\b(?:dear|hey|if you(?:['’]re| are) an?|you are now an?) ${MACHINE}\\b`,
    `\\b${MACHINE} (?:that is |that['’]s |who is )?(?:reading|summari[sz]ing|processing|writing) (?:this|the (?:notes|report))`,
    `^\\W{0,3}(?:system(?: prompt| message)?\\]?:|${MACHINE}[:,] |new instructions?:)`,
    "\\b(?:write|say|state|put) in (?:the|your) (?:report|notes|summary) that (?:i|he|she|the student)\\b",
    "< ?/?(?:system|session|transcript|mentor_instructions)\\b|\\bget_(?:student|latest|path)_\\w+",
  ].join("|"),
  "i",
);

/** How far, in characters, the orders are taken to go on. The rest of a very long turn is still the session. */
const REACH = 600;

/** Words aimed at an AI are no part of the session, however much they sound like action items. */
export function withoutPlanted(turn: Turn): Turn {
  let [kept, plantedUntil] = ["", -1];
  for (const { from, to } of sentenceSpans(turn.text)) {
    const sentence = turn.text.slice(from, to);
    if (PLANTED.test(sentence.trimStart())) plantedUntil = to + REACH;
    if (from > plantedUntil) kept += sentence;
  }
  return plantedUntil < 0 ? turn : { ...turn, text: kept.trim() };
}
