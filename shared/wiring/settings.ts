import { homedir } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { isTimeZone, TIME_OF_DAY } from "../base/dates.ts";
import { AppError } from "../base/errors.ts";
import { OFFLINE_MODEL, type Profile } from "../base/names.ts";
import { collapseSpace } from "../base/text.ts";
import { readRate } from "../students/rate.ts";
import { readEnvFile, type SettingValue } from "./env-file.ts";

export type Settings = {
  model: string;
  /** Whether `model` was set, and is not just the default. */
  modelIsSet: boolean;
  profile: Profile;
  timeZone: string;
  mentor: { names: string[]; currency?: string };
  /** `HH:MM`. */
  briefTime: string;
  home: string;
  promptsFolder?: string;
  exampleData?: string;
  token?: string;
  runsTable?: string;
  studentsTable?: string;
  tracesTable?: string;
  /** Empty unless a Claude model is set. */
  anthropic: { apiKey?: string; baseUrl?: string };
  /** Empty unless the profile is `notion`. */
  notion: { token?: string; root?: string; baseUrl?: string };
};

export type SettingSources = { flags?: { model?: string; profile?: string }; env: NodeJS.ProcessEnv; cwd?: string };

/** From flags, then the environment, then the `.env` of `cwd`. An empty value counts as unset. */
export function readSettings({ flags = {}, env, cwd }: SettingSources): Settings {
  const file = cwd === undefined ? undefined : readEnvFile(cwd);
  const byFlag: Record<string, SettingValue> = {
    MENTOR_MODEL: { value: flags.model ?? "", place: "--model" },
    MENTOR_PROFILE: { value: flags.profile ?? "", place: "--profile" },
  };

  /** `read` returns nothing for a value that is wrong. The value is left out of the error: it may be a misplaced key. */
  function setting<Value>(name: string, read: (value: string) => Value | undefined, expected = ""): Value | undefined {
    const given = [byFlag[name], { value: env[name] ?? "", place: name }, file?.get(name)].find((each) =>
      each?.value.trim(),
    );
    if (!given) return undefined;
    const value = read(given.value.trim());
    if (value === undefined) throw new AppError("invalid_setting", `${given.place} must be ${expected}.`);
    return value;
  }
  const matching = (pattern: RegExp) => (value: string) => (pattern.test(value) ? value : undefined);
  const path = (name: string) => setting(name, (value) => resolve(cwd ?? ".", value.replace(/^~(?=$|[\\/])/, homedir)));
  const secret = (name: string) => setting(name, matching(/^[!-~]+$/), "one word of plain characters; paste it again");
  const url = (name: string) =>
    setting(
      name,
      (value) => (/^https?:\/\//.test(value) && URL.canParse(value) ? value : undefined),
      "an http or https address",
    );
  const table = (name: string) => setting(name, matching(/^[\w.:/-]{3,1024}$/), "the name of a DynamoDB table");

  const chosenModel = setting("MENTOR_MODEL", readModel, "offline or a Claude model id, such as claude-opus-5-5");
  const model = chosenModel ?? OFFLINE_MODEL;
  const profile =
    setting("MENTOR_PROFILE", (value) => PROFILE_NAMES.get(value.toLowerCase()), "own, notion or example") ?? "example";
  return {
    model,
    modelIsSet: chosenModel !== undefined,
    profile,
    timeZone:
      setting(
        "MENTOR_TIMEZONE",
        (value) => (isTimeZone(value) ? value : undefined),
        "an IANA time zone, such as Europe/London",
      ) ?? machineTimeZone(),
    mentor: {
      names: setting("MENTOR_NAME", (value) => value.split(",").map(collapseSpace).filter(Boolean)) ?? [],
      currency: setting("MENTOR_CURRENCY", (value) => readRate(`1 ${value}`)?.currency, "a currency code, such as EUR"),
    },
    briefTime:
      setting(
        "MENTOR_BRIEF_TIME",
        (value) => matching(TIME_OF_DAY)(value.padStart(5, "0")),
        "a 24-hour time, such as 06:00",
      ) ?? "06:00",
    home: path("MENTOR_HOME") ?? envPaths("mentor-desk", { suffix: "" }).data,
    promptsFolder: path("MENTOR_PROMPTS"),
    exampleData: path("MENTOR_EXAMPLE_DATA"),
    token: secret("MENTOR_TOKEN"),
    runsTable: table("MENTOR_RUNS_TABLE"),
    studentsTable: table("MENTOR_STUDENTS_TABLE"),
    tracesTable: table("MENTOR_TRACES_TABLE"),
    anthropic:
      model === OFFLINE_MODEL ? {} : { apiKey: secret("ANTHROPIC_API_KEY"), baseUrl: url("ANTHROPIC_BASE_URL") },
    notion:
      profile === "notion"
        ? { token: secret("NOTION_TOKEN"), root: setting("NOTION_ROOT", String), baseUrl: url("NOTION_BASE_URL") }
        : {},
  };
}

const PROFILE_NAMES = new Map<string, Profile>([
  ["example", "example"],
  ["own", "own"],
  ["notion", "notion"],
  ["local", "notion"],
]);

function readModel(value: string): string | undefined {
  if (value.toLowerCase() === OFFLINE_MODEL) return OFFLINE_MODEL;
  return /^[\w.:@/-]{1,100}$/.test(value) && !value.startsWith("sk-") ? value : undefined;
}

function machineTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : "UTC";
}
