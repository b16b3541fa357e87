import { isTimeZone, TIME_OF_DAY } from "../base/dates.ts";
import { AppError } from "../base/errors.ts";
import { isClaudeModel, isLocalModel, LOCAL_MODEL, OFFLINE_MODEL, type Profile } from "../base/names.ts";
import { collapseSpace } from "../base/text.ts";
import { readRate } from "../students/rate.ts";
import { readCalendarSetting } from "./calendar.ts";
import {
  OPTIONAL_SECRETS,
  type OptionalSecrets,
  readOptionalSecret,
  requireSeparateTokens,
} from "./optional-secrets.ts";
import { gatherSettings, type SettingSources, userDataFolder } from "./setting-sources.ts";

export type Settings = {
  model: string;
  profile: Profile;
  timeZone: string;
  mentor: { names: string[]; currency?: string };
  /** `HH:MM`. */
  briefTime: string;
  /** The address is a secret. */
  calendar?: { address: string } | { file: string };
  /** The folder in which `mentor serve` looks for new transcripts. */
  watch?: string;
  home: string;
  promptsFolder?: string;
  exampleData?: string;
  token?: string;
  optionalSecrets: OptionalSecrets;
  runsTable?: string;
  studentsTable?: string;
  tracesTable?: string;
  /** Empty unless a Claude model is set. */
  anthropic: { apiKey?: string; workspaceId?: string; baseUrl?: string };
  /** Where a local model is served. It ends in `/v1`. */
  localUrl: string;
  /** Empty unless the profile is `notion`. */
  notion: { token?: string; root?: string; baseUrl?: string };
};

export const DEFAULT_CLAUDE_MODEL = "claude-opus-5-5";
/** Ollama's. */
export const DEFAULT_LOCAL_URL = "http://127.0.0.1:11434/v1";

/** `read` returns nothing for a value that is wrong. `expected` finishes the sentence "It must be". */
export type SettingRule<Value> = { read(value: string): Value | undefined; expected?: string };

/** The settings that `mentor init` also asks for. */
export const SETTING_RULES = {
  model: { read: readModel, expected: `offline or a Claude model id, such as ${DEFAULT_CLAUDE_MODEL}, or local:NAME` },
  localUrl: {
    read: readLocalUrl,
    expected: `an http or https address that ends in /v1 and has no password, such as ${DEFAULT_LOCAL_URL}`,
  },
  workspaceId: {
    read: (value) => (/^[\w-]{1,100}$/.test(value) && !/^(sk-|ntn_|secret_)/.test(value) ? value : undefined),
    expected: "a workspace's ID from the Claude Console, which starts with wrkspc_",
  },
  profile: { read: (value) => PROFILE_NAMES.get(value.toLowerCase()), expected: "own, notion or example" },
  timeZone: {
    read: (value) => (isTimeZone(value) ? value : undefined),
    expected: "an IANA time zone, such as Europe/London",
  },
  names: { read: (value) => value.split(",").map(collapseSpace).filter(Boolean) },
  currency: { read: (value) => readRate(`1 ${value}`)?.currency, expected: "a currency code, such as EUR" },
} satisfies Record<string, SettingRule<unknown>>;

export function readSettings(sources: SettingSources, defaultModel: string = OFFLINE_MODEL): Settings {
  const { home, find, findPath } = gatherSettings(sources);

  /** A wrong value is left out of the error: it may be a misplaced key. */
  function setting<Value>(name: string, { read, expected }: SettingRule<Value>): Value | undefined {
    const given = find(name);
    if (!given) return undefined;
    const value = read(given.value);
    if (value === undefined) throw new AppError("invalid_setting", `${given.place} must be ${expected}.`);
    return value;
  }
  const matching = (pattern: RegExp) => (value: string) => (pattern.test(value) ? value : undefined);
  const secret = (name: string) =>
    setting(name, { read: matching(/^[!-~]+$/), expected: "one word of plain characters; paste it again" });
  const url = (name: string) =>
    setting(name, {
      read: (value) => (/^https?:\/\//.test(value) && URL.canParse(value) ? value : undefined),
      expected: "an http or https address",
    });
  const table = (name: string) =>
    setting(name, { read: matching(/^[\w.:/-]{3,1024}$/), expected: "the name of a DynamoDB table" });

  const model = setting("MENTOR_MODEL", SETTING_RULES.model) ?? defaultModel;
  const profile = setting("MENTOR_PROFILE", SETTING_RULES.profile) ?? "example";
  const token = secret("MENTOR_TOKEN");
  const optionalSecrets: OptionalSecrets = Object.fromEntries(
    OPTIONAL_SECRETS.map((name) => [name, readOptionalSecret(name, find(name))]),
  );
  requireSeparateTokens(token, optionalSecrets.MENTOR_UPLOAD_TOKEN);
  return {
    model,
    profile,
    timeZone: setting("MENTOR_TIMEZONE", SETTING_RULES.timeZone) ?? machineTimeZone(),
    mentor: {
      names: setting("MENTOR_NAME", SETTING_RULES.names) ?? [],
      currency: setting("MENTOR_CURRENCY", SETTING_RULES.currency),
    },
    briefTime:
      setting("MENTOR_BRIEF_TIME", {
        read: (value) => matching(TIME_OF_DAY)(value.padStart(5, "0")),
        expected: "a 24-hour time, such as 06:00",
      }) ?? "06:00",
    calendar: readCalendarSetting(find("MENTOR_CALENDAR"), findPath("MENTOR_CALENDAR")),
    home: home ?? userDataFolder(),
    watch: findPath("MENTOR_WATCH"),
    promptsFolder: findPath("MENTOR_PROMPTS"),
    exampleData: findPath("MENTOR_EXAMPLE_DATA"),
    token,
    optionalSecrets,
    runsTable: table("MENTOR_RUNS_TABLE"),
    studentsTable: table("MENTOR_STUDENTS_TABLE"),
    tracesTable: table("MENTOR_TRACES_TABLE"),
    anthropic: isClaudeModel(model)
      ? {
          apiKey: secret("ANTHROPIC_API_KEY"),
          workspaceId: setting("ANTHROPIC_WORKSPACE_ID", SETTING_RULES.workspaceId),
          baseUrl: url("ANTHROPIC_BASE_URL"),
        }
      : {},
    localUrl: (isLocalModel(model) && setting("MENTOR_LOCAL_URL", SETTING_RULES.localUrl)) || DEFAULT_LOCAL_URL,
    notion:
      profile === "notion"
        ? { token: secret("NOTION_TOKEN"), root: find("NOTION_ROOT")?.value, baseUrl: url("NOTION_BASE_URL") }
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
  const local = /^local(?::|$)(.*)/is.exec(value);
  const name = local?.[1] ?? value;
  if (!/^[\w.:@/-]{1,100}$/.test(name) || name.startsWith("sk-")) return undefined;
  return local ? `${LOCAL_MODEL}:${name}` : name;
}

/** The address is shown in messages, so it may hold nothing secret. */
function readLocalUrl(value: string): string | undefined {
  if (!/^https?:\/\//.test(value) || !URL.canParse(value)) return undefined;
  const { origin, pathname, href } = new URL(value);
  const plain = `${origin}${pathname}`;
  return href === plain && /\/v1\/?$/.test(pathname) ? plain.replace(/\/$/, "") : undefined;
}

export function machineTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : "UTC";
}
