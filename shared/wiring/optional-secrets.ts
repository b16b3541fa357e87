import { AppError } from "../base/errors.ts";
import type { SettingValue } from "./env-file.ts";

const PLAIN_WORD = {
  isValid: (value: string) => /^[!-~]{1,1000}$/.test(value),
  expected: "one word of plain characters",
};

function isTopicAddress(value: string): boolean {
  if (!/^https?:\/\/[!-~]+$/.test(value) || !URL.canParse(value)) return false;
  const { pathname, username, password } = new URL(value);
  return /\/[\w-]{1,64}$/.test(pathname) && !username && !password;
}

/** Secrets that each switch a part on. `expected` finishes the sentence "It must be". */
const RULES = {
  MENTOR_UPLOAD_TOKEN: PLAIN_WORD,
  MENTOR_NOTIFY_URL: {
    isValid: isTopicAddress,
    expected: "an ntfy topic's address with no password, such as https://ntfy.sh/a-long-random-name",
  },
  ZOOM_WEBHOOK_SECRET: PLAIN_WORD,
  FATHOM_WEBHOOK_SECRET: {
    isValid: (value: string) =>
      /^(whsec_)?(?=.)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/.test(value),
    expected: "the whole secret that Fathom shows, which starts with whsec_",
  },
};
export type OptionalSecret = keyof typeof RULES;
export type OptionalSecrets = Partial<Record<OptionalSecret, string>>;
export const OPTIONAL_SECRETS = Object.keys(RULES) as OptionalSecret[];

export const WEBHOOK_SECRETS = { zoom: "ZOOM_WEBHOOK_SECRET", fathom: "FATHOM_WEBHOOK_SECRET" } as const;

/** Secrets Manager cannot hold an empty value, so this word switches a part off again. */
const isOff = (value: string): boolean => value.toLowerCase() === "off";

export const optionalSecretProblem = (name: OptionalSecret, value: string): string | undefined =>
  isOff(value) || RULES[name].isValid(value) ? undefined : `must be ${RULES[name].expected}`;

/** Undefined if the part is off. A wrong value is left out of the error. */
export function readOptionalSecret(name: OptionalSecret, given: SettingValue | undefined): string | undefined {
  if (!given || isOff(given.value)) return undefined;
  const problem = optionalSecretProblem(name, given.value);
  if (problem) throw new AppError("invalid_setting", `${given.place} ${problem}.`);
  return given.value;
}

export function requireSeparateTokens(token: string | undefined, uploadToken: string | undefined): void {
  if (!uploadToken || uploadToken !== token) return;
  throw new AppError(
    "invalid_setting",
    "MENTOR_UPLOAD_TOKEN is the same as the API token, so it could read and erase everything. Choose another.",
  );
}
