import type { Notice } from "../../../base/errors.ts";
import { quoted } from "../../messages.ts";
import { SENTENCE_WORDS } from "../../names/label-words.ts";
import { labelKind, looksLikeName, splitLabel } from "../../names/labels.ts";
import { type Line, SHORT_LINE } from "./lines.ts";

// What tools write around the speech. Each pattern matches a whole line, so that it cannot remove part of a sentence.

const FOOTER =
  /^(?:(?:Transcribed|Transcript generated|Generated) (?:by|with) (?:https?:\/\/)?[\w-]+\.[a-z]{2,4}\S*|(?:Meeting|Transcription|Session) ended after \d+:\d\d(?::\d\d)?(?:\W*$|\W+This ).*|\*?This (?:editable )?transcript was computer[ -]generated.*|\D{5,45} \d\d:\d\d:\d\d 👋|(?:Die )?Transkription (?:nach|wurde nach) [\d:]{8} beendet|La transcripción finalizó después de [\d:]{8}|A transcrição foi encerrada após [\d:]{8}|Transcription terminée après [\d:]{8})$/i;
/** Google's "this transcript was computer generated", in the languages that have those words. */
const DISCLAIMER = /^\*?(?:This editable transcript was|.{0,40}trans[ck]ri.{0,60}(?:comput|ord[ei]na))/i;
const TOOL_NOTICE =
  /^(?:AI-generated content may be incorrect\.?|Transcript\. Use arrow keys .*|Transkript\. .*Pfeiltasten.*|(?:Von )?KI[- ]generierte Inhalte .*|VIEW RECORDING\b.*|You should review Gemini.s notes.*)$/;
const TRANSCRIPTION_NOTICE =
  /^\[?(.{1,100}?) (?:(?:started|stopped) transcription|(?:hat die )?Transkription (?:gestartet|beendet|angehalten)|a (?:démarré|commencé|arrêté) la transcription|(?:inició|detuvo|ha iniciado|ha detenido) la transcripción|(?:começou|iniciou|parou|interrompeu) a transcrição)\]?$/;
const JOINED_OR_LEFT = /^(.{1,100}) (?:joined|left) the meeting$/;
const DIVIDER = /^(?:[-_=*─—] ?){3,}$/;
const TRANSCRIPT_HEADING =
  /^\W{0,6}(?:(?:full|meeting|raw|call) )?(?:transcript(?:ion|ie)?|transkript|transcripción|transcrição|trascrizione|文字起こし)\W{0,6}$/i;
const SUMMARY_TITLE =
  "(?:(?:meeting|ai|quick|call|session) )?(?:summary(?: keywords)?|overview|recap|notes|keywords|highlights|outline|chapters|action items|(?:key )?takeaways|key points|(?:suggested )?next steps|attendees|participants|speakers)";
const SUMMARY_HEADING = new RegExp(String.raw`^\W{0,6}${SUMMARY_TITLE}(?: (?:and|&) ${SUMMARY_TITLE})?\W{0,4}$`, "i");
const HEADER_FIELD =
  /^\W{0,2}(?:(?:meeting|session|call) )?(?:title|name|date(?: (?:and|&) time)?|time|when|started|duration|length|location|attendees|participants|present|invited|speakers|host|organi[sz]er|subject|topic|recording|recorded|language|source|link|meeting|session|exported|generated)(?: (?:on|at|by))?\s*:/i;

const isShort = (text: string): boolean => text.length <= SHORT_LINE;

export const isFooter = (text: string): boolean => text.length < 400 && FOOTER.test(text);
export const isDisclaimer = (text: string): boolean => text.length < 400 && DISCLAIMER.test(text);
export const isDivider = (text: string): boolean => text.length < 400 && DIVIDER.test(text);
export const isDecoration = (text: string): boolean => isDivider(text) || (text.length < 400 && TOOL_NOTICE.test(text));
export const isTranscriptHeading = (text: string): boolean => isShort(text) && TRANSCRIPT_HEADING.test(text);
export const isSummaryHeading = (text: string): boolean => isShort(text) && SUMMARY_HEADING.test(text);
export const isNotesHeading = (text: string): boolean => isSummaryHeading(text) && /^\W*notes\W*$/i.test(text);
export const isTasksHeading = (text: string): boolean =>
  isShort(text) && /^\W{0,6}(?:action items|next steps)\W{0,4}$/i.test(text);
/** A heading that a mentor writes and no tool does. */
export const isMentorsHeading = (text: string): boolean =>
  isShort(text) && /^\W{0,6}(?:(?:my|mentor(?:['’]s)?|private) notes|homework|to[ -]?dos?)[*:]{0,4}$/i.test(text);

/** "Dana Whitfield stopped transcription", but not "I think she stopped transcription". */
export function isEventNotice({ text, afterBlank }: Line, speakers: ReadonlySet<string>, tool?: string): boolean {
  if (!isShort(text)) return false;
  const who = (TRANSCRIPTION_NOTICE.exec(text) ?? (afterBlank ? JOINED_OR_LEFT.exec(text) : null))?.[1]?.trim();
  if (who === undefined) return false;
  if (speakers.has(who) || looksLikeName(who)) return true;
  // Teams puts a blank line above its notices, which is enough evidence to accept a name in lower case.
  const isCommonWord = (word: string): boolean =>
    SENTENCE_WORDS.has(word) || /^(?:s?he|my|and|so|\w+(?:one|body))$/.test(word);
  return (
    tool === "teams" && afterBlank && labelKind(who) === "maybeName" && !who.toLowerCase().split(" ").some(isCommonWord)
  );
}

export const readsAsSentence = (text: string): boolean =>
  !isShort(text) || /(?<![ap]\.m|\b\p{Lu})[.?!…。？！]["”)]?$/u.test(text);
export const isTitleOfMeeting = (text: string): boolean =>
  /\b(?:meeting|session|transcript|call|check-in|sync|mentoring|recording)\b(?! room)/i.test(text);
const readsAsTitle = (text: string): boolean => /\d|https?:/.test(text) || isTitleOfMeeting(text);

/** Counts lower-case words, except those usual in titles, dates and durations. "Maya missed 2 deadlines" has two. */
export const countPlainWords = (text: string): number =>
  text.split(" ").filter((word) => /^\p{Ll}+,?$/u.test(word) && !TITLE_WORD.test(word) && !isTitleOfMeeting(word))
    .length;
const TITLE_WORD = /^(?:with|and|at|on|of|[ap]m|(?:min|minute|hour|sec|second)s?),?$/;

function mayBeSpeech(text: string): boolean {
  if (readsAsSentence(text)) return true;
  const opensMidSentence = /^\p{Ll}/u.test(text);
  if (readsAsTitle(text)) return opensMidSentence && countPlainWords(text) > 3;
  return text.split(" ").length > (opensMidSentence ? 2 : 9);
}

/** People say "I" and "you", and ask questions. Summaries and footers seldom do. */
export const soundsSpoken = (text: string): boolean => /\?|\b(?:I|[Yy]ou|[Ww]e|me|[Mm]y|[Ll]et's)\b/.test(text);

const SIGN_OFF =
  /^\W{0,3}(?:end of (?:the )?(?:transcript|recording|call|meeting|session)\W*$|©|(?:(?:this |the )?(?:transcript(?:ion)?|notes|captions) (?:\w+ ){0,2})?(?:transcribed|generated|created|saved|exported|recorded|typed|powered) (?:\w+ )?(?:by|with|using|from|on|via) )/i;

/** A closing paragraph that says who or what made the file. "Recorded with OBS is fine for the demo." does not. */
export function isSignOff({ text, afterBlank }: Line): boolean {
  if (!afterBlank || text.length >= 200 || !SIGN_OFF.test(text) || soundsSpoken(text)) return false;
  return !readsAsSentence(text) || countPlainWords(text) < 3 || /©|transcri|notes|captions|generated/i.test(text);
}

export const isHeaderField = (text: string): boolean => HEADER_FIELD.test(text);

/** "Student: Maya Okafor" says who took part. "Student: Hello" does not. */
export function isParticipantField(text: string): boolean {
  const name = isShort(text)
    ? /^(?:mentor|student|mentee|tutor|coach|learner): (.*[^.?!])$/i.exec(text)?.[1]
    : undefined;
  return name !== undefined && looksLikeName(name);
}

/**
 * Filters lines that belong to no speaker. Titles, header fields and a tool's summary are dropped. Anything that may be
 * speech or notes is kept, as when a copy starts in the middle of a turn. Dropping a doubtful title adds a warning.
 */
export function filterUnattributed(lines: readonly Line[], fromTool: boolean): { kept: Line[]; warnings: Notice[] } {
  const summary = lines.findIndex((line) => isSummaryHeading(line.text));
  const heading = lines[summary]?.text ?? "";
  const isMentors = !fromTool && (isNotesHeading(heading) || isTasksHeading(heading));
  const candidates = (summary < 0 || isMentors ? lines : lines.slice(0, summary)).filter(
    ({ text }) => !isHeaderField(text) && !isParticipantField(text) && !isTranscriptHeading(text),
  );
  if (fromTool) return { kept: candidates.filter((line) => !line.formatting && mayBeSpeech(line.text)), warnings: [] };

  const isClearlyTitle = ({ text, formatting }: Line): boolean =>
    !!formatting || (readsAsTitle(text) && countPlainWords(text) === 0);
  const titles: Line[] = [];
  for (const line of candidates.slice(0, 3)) {
    const label = splitLabel(line.text)?.label;
    const isTitle = line.formatting || (!label && /^\p{Lu}/u.test(line.text)) || readsAsTitle(line.text);
    if (!isTitle || /^[-*•] /.test(line.text) || (readsAsSentence(line.text) && !line.formatting)) break;
    titles.push(line);
  }
  const unsure = titles.filter((line) => !isClearlyTitle(line));
  // One doubtful line may be a title. Several, or one with a number in it, are someone's notes.
  if (unsure.length > 1 || unsure.some(({ text }) => /\d/.test(text) && !isTitleOfMeeting(text))) {
    return { kept: candidates.slice(titles.indexOf(unsure[0] as Line)), warnings: [] };
  }
  const guessed = unsure.map((line) => line.text);
  const warning = { code: "text_skipped", message: `Left out as a title, not speech: ${quoted(guessed)}.` };
  return { kept: candidates.slice(titles.length), warnings: guessed.length > 0 ? [warning] : [] };
}
