import type { NumberedSentence, Speech } from "../../checks/evidence/sentences.ts";
import type { Turn } from "../../transcript/types.ts";

/**
 * One sentence a line, so that a bracketed number in speech cannot pass for a sentence's. A line with the speaker's
 * label opens what they say. Where there is no label, an empty line opens each turn.
 */
export function speechText({ turns, sentences }: Speech): string {
  const speakerOf = ({ turn }: NumberedSentence): string | null => turns[turn - 1]?.speaker ?? null;
  const lines = sentences.flatMap((each, at) => {
    const line = `[${each.sentence}] ${each.quote}`;
    const [speaker, before] = [speakerOf(each), sentences[at - 1]];
    if (speaker === null) return !before || before.fragments.at(-1)?.turn === each.turn ? line : ["", line];
    return before && speakerOf(before) === speaker ? line : [`${speaker}:`, line];
  });
  return lines.join("\n");
}

/** The inverse of `speechText`, except that a speaker's consecutive turns come back as one. */
export function readSpeech(text: string, labels: ReadonlySet<string>): Speech {
  const turns: Turn[] = [];
  const sentences: NumberedSentence[] = [];
  for (const line of text ? text.split("\n") : []) {
    const speaker = line.endsWith(":") && labels.has(line.slice(0, -1)) ? line.slice(0, -1) : null;
    const [, number, quote = ""] = (speaker === null && /^\[(\d+)\] (.*)/s.exec(line)) || [];
    if (!number || turns.length === 0) turns.push({ speaker, text: "" });
    const [turn, current] = [turns.length, turns.at(-1)];
    if (!number || !current) continue;
    current.text += current.text ? ` ${quote}` : quote;
    sentences.push({ sentence: Number(number), turn, quote, fragments: [{ turn, text: quote }] });
  }
  return { turns, sentences };
}
