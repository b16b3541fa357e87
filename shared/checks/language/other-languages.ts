import { lazy } from "../../base/lazy.ts";
import { looksEnglish, wordsOf } from "./words.ts";

const LOCALES = "es fr de pt it nl pl tr ru uk sv ar he hi id vi th ja ko zh".split(" ");

/** From 2 to 20, then the tens from 30; "-" marks a gap. One is left out, as it is also these languages' article. */
const NUMBER_WORDS = [
  "dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien",
  "deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize - - - vingt trente quarante cinquante soixante - - - cent",
  "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig hundert",
  "dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete dezoito dezenove vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem",
  "due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta sessanta settanta ottanta novanta cento",
  "二 三 四 五 六 七 八 九 十",
];

/** Built on first use: most sessions never need it, and `Intl` is slow to start. */
function buildGlossary(): [word: string, key: string][] {
  const numbers = NUMBER_WORDS.flatMap((list) =>
    list
      .split(" ")
      .map((word, index): [string, string] => [word, `number ${index < 19 ? index + 2 : (index - 16) * 10}`]),
  );
  const calendar = LOCALES.flatMap((locale) => {
    const weekday = new Intl.DateTimeFormat(locale, { weekday: "long", timeZone: "UTC" });
    const month = new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC", calendar: "gregory" });
    const relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
    const names: [string, string][] = [
      [relative.format(1, "day"), "day tomorrow"],
      [relative.format(-1, "day"), "day yesterday"],
    ];
    // 2023 began on a Sunday.
    for (let day = 0; day < 7; day++) {
      names.push([weekday.format(Date.UTC(2023, 0, day + 1)).replace("-feira", ""), `weekday ${day}`]);
    }
    for (let index = 0; index < 12; index++)
      names.push([month.format(Date.UTC(2023, index, 15)), `month ${index + 1}`]);
    return names;
  });
  const tonight = ["esta noche", "ce soir", "heute Abend", "esta noite", "hoje à noite", "stasera", "今夜", "今晚"];
  return [...numbers, ...calendar, ...tonight.map((words): [string, string] => [words, "day tonight"])]
    .filter(([word]) => word !== "-")
    .map(([word, key]) => [spaced(word), key]);
}

const glossary = lazy(buildGlossary);

const spaced = (text: string): string =>
  ` ${wordsOf(text)
    .map(({ key }) => key)
    .join(" ")} `;

/** The fact keys that speech in another language supports, so that "viernes" supports "Friday" in an English draft. */
export function translatedKeys(text: string): string[] {
  if (looksEnglish(wordsOf(text))) return [];
  const said = spaced(text);
  return glossary()
    .filter(([word]) => said.includes(word))
    .map(([, key]) => key);
}

/** "I will" in Spanish, Portuguese, French, Italian and German. */
const I_WILL = [
  "voy a|te (?:mando|envío|paso)|(?:mandar|enviar|terminar|revisar|escribir|preparar|har)é",
  "vou|te envio",
  "je vais|je (?:t['’]|vous )(?:envoie|enverrai)|je \\p{L}+rai",
  "ti (?:mando|invio)|(?!però)\\p{L}+rò",
  "ich (?:werde|schicke|sende|mache|schreibe)|(?:werde|schicke|sende|mache|schreibe) ich",
].join("|");
/** A denial, or "I'm going to ask you to", after which the task is not the speaker's. */
const NOT_A_PROMISE =
  "no|não|pas|non|nicht|kein\\p{L}*|(?:pedir|demander|chieder|bitten|tarea|deberes|tarefa|devoir|compit|aufgabe)\\p{L}*";

/** Matches `pattern` as whole words in any alphabet. `\b` works only for English letters. */
export const wholeWords = (pattern: string): RegExp => new RegExp(`(?<!\\p{L})(?:${pattern})(?!\\p{L})`, "iu");

const promisePatterns = lazy(() => ({ promise: wholeWords(I_WILL), notAPromise: wholeWords(NOT_A_PROMISE) }));

/** Whether text in another language says "I will" do something. */
export function isPromiseBySpeaker(text: string): boolean {
  const { promise, notAPromise } = promisePatterns();
  return promise.test(text) && !notAPromise.test(text);
}
