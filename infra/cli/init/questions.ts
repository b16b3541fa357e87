import { toAppError } from "../../../shared/base/errors.ts";
import { isClaudeModel, isLocalModel, LOCAL_MODEL, OFFLINE_MODEL } from "../../../shared/base/names.ts";
import { parseNotionRoot } from "../../../shared/students/sources/notion/root.ts";
import { envLine } from "../../../shared/wiring/env-file.ts";
import type { GivenSettings } from "../../../shared/wiring/setting-sources.ts";
import {
  DEFAULT_CLAUDE_MODEL,
  DEFAULT_LOCAL_URL,
  machineTimeZone,
  SETTING_RULES,
  type SettingRule,
} from "../../../shared/wiring/settings.ts";
import { type Key, keyProblem, kindOfKey } from "../keys.ts";

/** The value to save, or what is wrong with the answer. A problem never repeats the answer, which may be a misplaced key. */
export type Reading = { value: string } | { problem: string };

export type Question = {
  setting: string;
  message: string;
  /** What an empty answer stands for, and where that came from if it is not a default. */
  offered: { value: string; place?: string };
  isKey?: boolean;
  choices?: { value: string; name: string }[];
  read(answer: string): Reading;
};

/** The answer that removes a setting that may be left out. */
const NONE = "-";

/** In the order of piped answers. The later questions depend on `answers`, which the caller fills as it goes. */
export function* questions(given: GivenSettings, answers: ReadonlyMap<string, string>): Generator<Question> {
  const ask = (setting: string, message: string, fallback: string, read: Question["read"]): Question => ({
    setting,
    message,
    offered: given.find(setting) ?? { value: fallback },
    read,
  });

  yield ask("MENTOR_NAME", "Your name in transcripts (commas between several)", "", optional(readNames));
  yield ask("MENTOR_TIMEZONE", "Your time zone", machineTimeZone(), byRule("The time zone", SETTING_RULES.timeZone));
  yield ask(
    "MENTOR_CURRENCY",
    "The currency of your rates, such as EUR (optional)",
    "",
    optional(byRule("The currency", SETTING_RULES.currency)),
  );
  yield {
    ...ask("MENTOR_PROFILE", "Where are your students kept?", "own", byRule("The profile", SETTING_RULES.profile)),
    choices: [
      { value: "own", name: "In mentor-desk, on this computer" },
      { value: "notion", name: "In Notion" },
      { value: "example", name: "In mentor-desk, beside some invented students to try it on" },
    ],
  };
  const current = SETTING_RULES.model.read(given.find("MENTOR_MODEL")?.value ?? "") ?? OFFLINE_MODEL;
  const claude = isClaudeModel(current) ? current : DEFAULT_CLAUDE_MODEL;
  yield {
    ...ask("MENTOR_MODEL", "What writes the drafts?", OFFLINE_MODEL, (answer) => readModel(answer, claude)),
    choices: [
      { value: OFFLINE_MODEL, name: "Offline: a demonstration, which misses most tasks in natural speech" },
      { value: claude, name: `Claude (${claude}): needs an API key, and transcripts go to Anthropic` },
      ...(isLocalModel(current) ? [{ value: current, name: `Your local model (${current})` }] : []),
      {
        value: LOCAL_MODEL,
        name: "A local model that you name next: needs Ollama, llama.cpp or LM Studio, and no account",
      },
    ],
  };
  if (answers.get("MENTOR_MODEL") === LOCAL_MODEL) {
    const message = "The model's name on its server (for Ollama, see ollama list)";
    yield {
      setting: "MENTOR_MODEL",
      message,
      offered: { value: "", place: "the local model's missing name" },
      read: readLocalName,
    };
  }

  if (answers.get("MENTOR_PROFILE") === "notion") {
    yield ask("NOTION_ROOT", "The link of the Notion page or database of your students", "", optional(readNotionRoot));
    yield keyQuestion(given, "NOTION_TOKEN", "Your Notion token");
  }
  const model = answers.get("MENTOR_MODEL") ?? OFFLINE_MODEL;
  if (isClaudeModel(model)) yield keyQuestion(given, "ANTHROPIC_API_KEY", "Your Anthropic API key");
  if (isLocalModel(model)) {
    const read = byRule("The address", SETTING_RULES.localUrl);
    yield ask("MENTOR_LOCAL_URL", "The address of the model's server", DEFAULT_LOCAL_URL, read);
  }
}

/** Only a saved key is offered, so one from the environment or from `.env` is never copied into the file. */
function keyQuestion(given: GivenSettings, key: Key, label: string): Question {
  const saved = given.findSaved(key);
  const onEnter = saved ? "keeps the saved one" : given.find(key) ? `uses your ${key} without saving it` : "skips it";
  return {
    setting: key,
    message: `${label} (Enter ${onEnter})`,
    offered: saved ?? { value: "" },
    isKey: true,
    read: optional((value) => {
      const problem = keyProblem(key, value) ?? (envLine(key, value) ? undefined : "must be pasted without quotes");
      return problem ? { problem: `${label} ${problem}.` } : { value };
    }),
  };
}

const optional =
  (read: Question["read"]): Question["read"] =>
  (answer) =>
    answer === "" || answer === NONE ? { value: "" } : read(answer);

const byRule =
  (subject: string, { read, expected }: SettingRule<string>): Question["read"] =>
  (answer) => {
    const value = read(answer);
    return value === undefined ? { problem: `${subject} must be ${expected}.` } : { value };
  };

function readNames(answer: string): Reading {
  const value = SETTING_RULES.names.read(answer).join(", ");
  // The names are shown, and are deployed with the stack.
  if (kindOfKey(value) || value.includes("=")) return { problem: "Your name must be a name, not a key or a setting." };
  return value.length <= 200 && envLine("MENTOR_NAME", value)
    ? { value }
    : { problem: "Your name must be plain text of up to 200 characters, with no quote at either end." };
}

/** A setting takes any model id, for a gateway. Here an unknown word is more likely an answer on the wrong line. */
function readModel(answer: string, claude: string): Reading {
  if (answer.toLowerCase() === LOCAL_MODEL) return { value: LOCAL_MODEL };
  const value = answer.toLowerCase() === "claude" ? claude : SETTING_RULES.model.read(answer);
  if (value && (!isClaudeModel(value) || value === claude || value.includes("claude"))) return { value };
  return { problem: `The model must be ${SETTING_RULES.model.expected}.` };
}

function readLocalName(answer: string): Reading {
  const value = SETTING_RULES.model.read(isLocalModel(answer) ? answer : `${LOCAL_MODEL}:${answer}`);
  return value && !kindOfKey(answer) ? { value } : { problem: "The model's name must be one word, such as qwen3:14b." };
}

function readNotionRoot(answer: string): Reading {
  try {
    return { value: parseNotionRoot(answer) };
  } catch (error) {
    return { problem: toAppError(error).message };
  }
}
