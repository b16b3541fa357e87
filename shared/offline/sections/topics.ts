import { foldedWords } from "../../base/text.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import { capitalised, contentStems, countShared, stemsIn, wordsOf } from "../../checks/language/words.ts";
import type { OfflineInput } from "../input.ts";
import { inSpokenOrder, passesChecks, pickClaims } from "../select.ts";
import { type NounPhrase, nounPhrasesIn } from "../text/noun-phrases.ts";
import { cleanSpeech, mainClausesOf, midSentence } from "../text/rewording.ts";
import { cite, isQuestion, type Sentence } from "../text/sentences.ts";
import type { ActionItem } from "./action-items.ts";
import { centralSentences } from "./other-languages.ts";

/** `name` fits into a sentence: "the confusion matrix". A topic that is only a quoted sentence has none. */
export type Topic = Claim & { name?: string };

type Subject = { key: string; uses: NounPhrase[]; sentences: Sentence[] };

/** Three for a short call, up to six for a long one. */
const maxTopics = ({ sentences }: OfflineInput): number => Math.min(6, 3 + Math.floor(sentences.length / 60));

export function findTopics(input: OfflineInput, items: ActionItem[]): Topic[] {
  if (!input.isEnglish) return inSpokenOrder(pickClaims(centralSentences(input), maxTopics(input), input));
  const { project } = input.context.path;
  const guide = stemmed(`${project?.name ?? ""}. ${project?.text ?? ""}`);
  const tasks = stemmed(items.map(({ text }) => text).join(". "));
  const ranked = subjectsOf(input)
    .map((subject) => ({ subject, weight: weightOf(subject, guide, tasks, items) }))
    .filter(({ weight }) => weight >= 2)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 30);

  const topics: Topic[] = [];
  const [named, quoted] = [new Set<string>(), new Set<Sentence>()];
  for (const { subject } of ranked) {
    const stems = subject.key.split(" ");
    // "Model" adds nothing to "baseline model", while "data leakage" does to "loyalty data".
    const isPartOfAnother =
      stems.length === 1 &&
      ranked.some(({ subject: { key } }) => key !== subject.key && key.split(" ").includes(subject.key));
    if (isPartOfAnother || named.has(stems.at(-1) ?? "") || countShared(stems, named) >= Math.min(2, stems.length))
      continue;
    const point = bestSentenceAbout(subject, quoted, items);
    const topic = topicOf(subject, point);
    if (!passesChecks(topic, input)) continue;
    for (const stem of stems) named.add(stem);
    if (point) quoted.add(point);
    if (topics.push(topic) === maxTopics(input)) break;
  }
  return inSpokenOrder(topics);
}

const stemmed = (text: string): string => ` ${contentStems(wordsOf(text)).join(" ")} `;

function subjectsOf({ sentences, student, turns }: OfflineInput): Subject[] {
  const names = new Set([student, ...new Set(turns.map(({ speaker }) => speaker ?? ""))].flatMap(foldedWords));
  const subjects = new Map<string, Subject>();
  for (const sentence of sentences) {
    for (const phrase of nounPhrasesIn(sentence, names)) {
      const subject = subjects.get(phrase.key) ?? { key: phrase.key, uses: [], sentences: [] };
      subject.uses.push(phrase);
      subjects.set(phrase.key, subject);
    }
  }
  // Once a phrase is known, count all its occurrences, with or without an article.
  for (const sentence of sentences) {
    const stems = contentStems(sentence.words);
    const runs = stems.flatMap((_, at) => [1, 2, 3, 4].map((length) => stems.slice(at, at + length).join(" ")));
    for (const run of new Set(runs)) subjects.get(run)?.sentences.push(sentence);
  }
  return [...subjects.values()].filter((subject) => subject.sentences.length > 0);
}

/** Scores low for small talk, which comes up once or twice and is in neither the guide nor the tasks. */
function weightOf({ key, uses, sentences }: Subject, guide: string, tasks: string, items: ActionItem[]): number {
  const isCompound = key.includes(" ");
  const spread = Math.log2(sentences.length);
  const isShared = new Set(sentences.map(({ speaker }) => speaker)).size > 1;
  const signals = [
    guide.includes(` ${key} `),
    tasks.includes(` ${key} `),
    uses.some(({ isIntroduced }) => isIntroduced),
    uses.some(({ isTaught }) => isTaught),
  ].filter(Boolean).length;
  // Something mentioned once, as a thing to send, was not a topic.
  if (
    sentences.length === 1 &&
    items.some(({ text }) => /^(?:Send|Email|Share)\b/.test(text) && stemmed(text).includes(` ${key} `))
  )
    return 0;
  return (Math.min(spread, isCompound ? 4 : 2.5) + signals * 1.25 + (isShared ? 0.5 : 0)) * (isCompound ? 1.7 : 0.8);
}

const ABOUT_THE_CALL =
  /\b(?:(?:last|next) time|you['’]ve (?:just|got|reached)|we (?:can|will|look)|let['’]s|my list|recap|no rush)\b/i;
const EXPLAINS =
  /\b(?:because|means|so that|otherwise|instead|rather than|the (?:fix|trick|point|idea|answer|reason)|is (?:when|how|what|for)|needs? to|has to|have to|should|always|never|don['’]t)\b/i;

/** The sentence that best says something about a subject: the mentor's explanation, if there is one. */
function bestSentenceAbout(
  { sentences }: Subject,
  quoted: ReadonlySet<Sentence>,
  items: ActionItem[],
): Sentence | undefined {
  const isTask = ({ turn, quote }: Sentence): boolean =>
    items.some(({ evidence }) =>
      evidence.some((each) => each.turn === turn && (quote.includes(each.quote) || each.quote.includes(quote))),
    );
  const score = ({ role, quote, stems }: Sentence): number =>
    (role === "mentor" ? 2 : 0) +
    (EXPLAINS.test(quote) ? 2 : 0) +
    Math.min(stems.size, 8) / 4 -
    (/\bI\b/.test(quote) ? 1.5 : 0) -
    (/^(?:it|that|this|they|which)\b/i.test(cleanSpeech(quote)) ? 1 : 0);
  return sentences
    .filter(
      (each) =>
        each.stems.size >= 4 && each.words.length <= 32 && !isQuestion(each) && !quoted.has(each) && !isTask(each),
    )
    .filter((each) => !ABOUT_THE_CALL.test(each.quote) && score(each) >= (each.role === "mentor" ? 3 : 2.5))
    .sort((a, b) => score(b) - score(a))[0];
}

/** A longer point is left to the quote, so that the draft does not show it twice. */
const MAX_GIST_WORDS = 18;

const opensWith = (clause: string, key: string): boolean => stemmed(clause).startsWith(` ${key} `);

/** The clause that makes the point. A later clause makes sense alone only if it starts with the subject. */
const gistOf = ({ quote }: Sentence, key: string): string | undefined =>
  mainClausesOf(quote)
    .filter((clause, at) => (at === 0 ? stemmed(clause).includes(` ${key} `) : opensWith(clause, key)))
    .find(
      (clause) =>
        stemsIn(clause).size >= 4 && clause.split(" ").length <= MAX_GIST_WORDS && !/\b(?:I|my|me)\b/.test(clause),
    );

function topicOf({ key, uses, sentences }: Subject, point: Sentence | undefined): Topic {
  const forms = new Map<string, number>();
  for (const { said } of uses) forms.set(said, (forms.get(said) ?? 0) + 1);
  const [said = ""] = [...forms].sort((a, b) => b[1] - a[1])[0] ?? [];
  const name = uses.filter(({ hasArticle }) => hasArticle).length > uses.length / 2 ? `the ${said}` : said;
  const mention =
    point ?? sentences.find(({ words, quote }) => words.length >= 4 && quote.includes(said)) ?? sentences[0];
  const gist = point && gistOf(point, key);
  const text = capitalised(
    gist && opensWith(gist, key) ? gist : [name, ...(gist ? [midSentence(gist)] : [])].join(": "),
  );
  return { name, text, evidence: mention ? [cite(mention)] : [] };
}
