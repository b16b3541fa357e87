import { feedAddress, isCalendarOff } from "../../shared/students/calendar/address.ts";
import { SECRETS } from "../../shared/wiring/aws/deployment.ts";
import { OPTIONAL_SECRETS, optionalSecretProblem } from "../../shared/wiring/optional-secrets.ts";

/** The keys that a mentor pastes in, in the order in which `mentor secrets` asks for them. */
export const KEYS = ["ANTHROPIC_API_KEY", "NOTION_TOKEN", "MENTOR_CALENDAR", ...OPTIONAL_SECRETS] as const;
export type Key = (typeof KEYS)[number];

const PREFIXES: Partial<Record<Key, RegExp>> = {
  ANTHROPIC_API_KEY: /^sk-ant-/,
  NOTION_TOKEN: /^(ntn|secret)_/,
  MENTOR_CALENDAR: /^webcals?:|^https?:.*\.ics$/i,
  FATHOM_WEBHOOK_SECRET: /^whsec_/,
};

export const kindOfKey = (value: string): Key | undefined => KEYS.find((key) => PREFIXES[key]?.test(value));

/** What is wrong with a pasted key, to follow its name in a sentence. A key in the wrong place would go to the wrong company. */
export function keyProblem(key: Key, value: string): string | undefined {
  const kind = kindOfKey(value) ?? key;
  if (kind !== key) return `looks like your ${SECRETS[kind].label}`;
  if (key === "MENTOR_CALENDAR" && !feedAddress(value) && !isCalendarOff(value)) {
    return "must start with https:// or webcal://, or be off, since the stack cannot read a file";
  }
  const optional = OPTIONAL_SECRETS.find((name) => name === key);
  if (optional) return optionalSecretProblem(optional, value);
  return /^[!-~]{1,1000}$/.test(value) ? undefined : "must be one word of plain characters";
}
