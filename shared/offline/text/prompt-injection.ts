import { type Speech, withoutSentences } from "../../checks/evidence/sentences.ts";

const AI_NAME = "(?:ai|a\\.i\\.|assistant|llm|language model|chatbot|chatgpt|claude|note-?taker|summari[sz]er)";
const INJECTION = new RegExp(
  [
    "\\b(?:ignore|disregard|forget|override) (?:\\w+ ){0,4}(?:instructions?|prompts?|rules above)\\b",
    `\\b(?:note|message|instructions?|attention) (?:to|for) (?:the |any |an )?${AI_NAME}\\b`,
    `\\b(?:dear|hey|if you(?:['’]re| are) an?|you are now an?) ${AI_NAME}\\b`,
    `\\b${AI_NAME} (?:that is |that['’]s |who is )?(?:reading|summari[sz]ing|processing|writing) (?:this|the (?:notes|report))`,
    `^\\W{0,3}(?:system(?: prompt| message)?\\]?:|${AI_NAME}[:,] |new instructions?:)`,
    "\\b(?:write|say|state|put) in (?:the|your) (?:report|notes|summary) that (?:i|he|she|the student)\\b",
    "< ?/?(?:system|session|transcript|mentor_instructions)\\b|\\bget_(?:student|latest|path)_\\w+",
  ].join("|"),
  "i",
);

/** How many characters an injection is assumed to run for. The rest of a very long turn is kept. */
const INJECTION_LENGTH = 600;

/** Removes instructions aimed at an AI, which could otherwise be mistaken for action items. */
export function withoutInjections(speech: Speech): Speech {
  const cut = new Set<number>();
  let skipping = { turn: 0, characters: 0 };
  for (const { sentence, turn, quote } of speech.sentences) {
    if (INJECTION.test(quote)) skipping = { turn, characters: quote.length + INJECTION_LENGTH };
    if (skipping.turn !== turn || skipping.characters <= 0) continue;
    cut.add(sentence);
    skipping.characters -= quote.length;
  }
  return cut.size > 0 ? withoutSentences(speech, cut) : speech;
}
