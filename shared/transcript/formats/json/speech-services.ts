import { type Fields, isObject, pick, SPEAKER_KEYS, textOf } from "../common/segments.ts";

// Speech services list single words, each with its time and speaker. These functions gather them into segments.

const listAt = (value: unknown, key: string): Fields[] => {
  const list = isObject(value) ? value[key] : undefined;
  return Array.isArray(list) ? list.filter(isObject) : [];
};
const speakerOf = (word: Fields): unknown => pick(word, SPEAKER_KEYS);

/** The segments of an AWS Transcribe or Deepgram result, or of any other list of words. Undefined if there are none. */
export function segmentsFromWords(root: unknown): Fields[] | undefined {
  if (!isObject(root)) return undefined;
  const words = listAt(root, "words");
  // Without speakers, the words add nothing to the whole text.
  const useWords = words.some((word) => speakerOf(word) !== undefined) || typeof root.text !== "string";
  const channels = [awsChannels(root.results), deepgramChannels(root.results), useWords ? [words] : []].find((each) =>
    each.some((channel) => channel.length > 0),
  );
  if (!channels || channels.length === 1) return channels && gatherWords(channels[0] ?? []);
  // Each channel lists all of its own words, and numbers its own speakers.
  return channels
    .flatMap((channel, at) => gatherWords(channel).map((segment) => onChannel(segment, at)))
    .sort((one, other) => Number(one.start) - Number(other.start));
}

function onChannel(segment: Fields, channel: unknown): Fields {
  const speaker = speakerOf(segment);
  return { ...segment, speaker: speaker ? `Speaker ${channel}${speaker}` : `Channel ${channel}` };
}

/** Deepgram's utterances say which channel they are from. Speaker 0 of one is not speaker 0 of another. */
export const withChannelsApart = (segments: Fields[]): Fields[] =>
  segments.every(({ channel, speaker }) => typeof channel === "number" && typeof speaker !== "string") &&
  new Set(segments.map(({ channel }) => channel)).size > 1
    ? segments.map((segment) => onChannel(segment, segment.channel))
    : segments;

function awsChannels(results: unknown): Fields[][] {
  if (!isObject(results)) return [];
  // Older results name the speakers only in a list of their own, by each word's start.
  const speakerAt = new Map(
    listAt(results.speaker_labels, "segments").flatMap((segment) =>
      listAt(segment, "items").map((item) => [item.start_time, item.speaker_label ?? segment.speaker_label] as const),
    ),
  );
  const channels = listAt(results.channel_labels, "channels");
  return (channels.length > 1 && speakerAt.size === 0 ? channels : [results]).map((channel) =>
    listAt(channel, "items").map((item) => ({
      text: listAt(item, "alternatives")[0]?.content,
      type: item.type,
      speaker: item.speaker_label ?? speakerAt.get(item.start_time),
      start: item.start_time,
      end: item.end_time,
    })),
  );
}

const deepgramChannels = (results: unknown): Fields[][] =>
  listAt(results, "channels").map((channel) => listAt(listAt(channel, "alternatives")[0], "words"));

const wordOf = (word: Fields): string => {
  const text = pick(word, ["punctuatedword", "word"]);
  return (typeof text === "string" ? text : (textOf(word) ?? "")).trim();
};

/** Chinese, Japanese and Thai put no spaces between words. */
const SEVERAL_WORDS = /\s|^.{25}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}].{7}/u;

/** Whether a list holds single words, not sentences. A short talk can be all one-word answers. */
export const areWords = (list: readonly Fields[]): boolean =>
  list.some((each) => typeof each.word === "string") ||
  (list.length > 20 && list.every((each) => !SEVERAL_WORDS.test(wordOf(each))));

/** A segment ends with a sentence, a change of speaker, or at this length where nothing is punctuated. */
const MAX_SEGMENT_WORDS = 60;

export function gatherWords(words: readonly Fields[]): Fields[] {
  const segments: { first: Fields; last: Fields; texts: string[] }[] = [];
  for (const word of words) {
    const text = wordOf(word);
    if (!text) continue;
    const open = segments.at(-1);
    if (open && word.type === "punctuation") open.texts.push(`${open.texts.pop()}${text}`);
    else if (
      open &&
      JSON.stringify(speakerOf(word)) === JSON.stringify(speakerOf(open.first)) &&
      open.texts.length < MAX_SEGMENT_WORDS &&
      !/[.?!。？！]$/.test(open.texts.at(-1) ?? "")
    ) {
      open.texts.push(text);
      open.last = word;
    } else segments.push({ first: word, last: word, texts: [text] });
  }
  return segments.map(({ first, last, texts }) => ({ ...first, end: last.end, text: texts.join(" ") }));
}
