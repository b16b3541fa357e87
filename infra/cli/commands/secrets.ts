import { randomBytes } from "node:crypto";
import password from "@inquirer/password";
import { parse } from "dotenv";
import { decodeText } from "../../../shared/base/decode.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { SECRETS } from "../../../shared/wiring/aws/deployment.ts";
import { openStackSecrets, type StackSecrets } from "../../../shared/wiring/aws/stack-secrets.ts";
import { requireSeparateTokens } from "../../../shared/wiring/optional-secrets.ts";
import { gatherSettings } from "../../../shared/wiring/setting-sources.ts";
import type { CommandContext } from "../context.ts";
import { readInputBytes } from "../input.ts";
import { KEYS, type Key, keyProblem, kindOfKey } from "../keys.ts";
import { promptStreams } from "../prompt-streams.ts";

/** A stray line must not become a token, so the other keys need their names. */
const KEYS_BY_LINE: Key[] = ["ANTHROPIC_API_KEY", "NOTION_TOKEN", "MENTOR_CALENDAR"];

type Given = Partial<Record<Key, string>>;

export async function secretsCommand(
  context: CommandContext,
  options: { json?: boolean; showToken?: boolean; newToken?: boolean },
): Promise<number> {
  const stack = await openStackSecrets(context.signal);
  if (options.newToken) {
    await stack.store("MENTOR_TOKEN", randomBytes(32).toString("base64url"));
    context.terminal.note("The new token replaces the old one within five minutes.");
  }
  if (options.showToken || options.newToken) await showToken(context, stack, options.json);
  else await storeKeys(context, stack, options.json);
  return 0;
}

/** Standard output gets the token alone, for `TOKEN=$(mentor secrets --show-token)`. */
async function showToken({ terminal }: CommandContext, stack: StackSecrets, json?: boolean): Promise<void> {
  const token = await stack.readApiToken();
  // A browser never sends what follows the `#`, so the token reaches no log.
  const signInUrl = stack.apiUrl && `${stack.apiUrl}/#token=${encodeURIComponent(token)}`;
  if (json) return terminal.printJson({ token, url: stack.apiUrl, signInUrl });
  terminal.print(token);
  if (signInUrl) terminal.note(`Sign in on any device, and keep this link to yourself:\n${signInUrl}`);
}

async function storeKeys(context: CommandContext, stack: StackSecrets, json?: boolean): Promise<void> {
  const { terminal, stdin } = context;
  const given = stdin.isTTY ? await askForKeys(context, stack) : await readPipedKeys(context);
  for (const key of KEYS) checkKey(key, given[key]);
  if (given.MENTOR_UPLOAD_TOKEN) requireSeparateTokens(await stack.readApiToken(), given.MENTOR_UPLOAD_TOKEN);

  const states: [Key, string][] = [];
  for (const key of KEYS) {
    const value = given[key];
    if (value) await stack.store(key, value);
    states.push([key, value ? "stored" : (await stack.isSet(key)) ? "unchanged" : "not set"]);
  }
  if (json) return terminal.printJson(Object.fromEntries(states));
  terminal.printTable(["SECRET", "STATE"], states);
  terminal.note("\nA changed key takes effect within five minutes. To sign in, run: mentor secrets --show-token");
}

/** A key in the settings is only offered for a secret that has none: Enter never replaces a stored key. */
async function askForKeys(context: CommandContext, stack: StackSecrets): Promise<Given> {
  const inSettings = keysInSettings(context);
  const given: Given = {};
  for (const key of KEYS) {
    const isSet = await stack.isSet(key);
    const offered = isSet ? undefined : inSettings[key];
    const onEnter = isSet ? "keeps the stored one" : offered ? `uses your ${key}` : "skips it";
    const question = { message: `${SECRETS[key].label} (Enter ${onEnter})`, mask: true, toggleMask: false };
    const typed = await password(question, promptStreams(context)).catch(() => {
      throw new AppError("invalid_request", "Stopped. Nothing was stored.");
    });
    given[key] = typed.trim() || offered;
  }
  return given;
}

/** `NAME=value` lines as in `.env`, or bare keys one to a line. With nothing piped, the keys in the settings. */
async function readPipedKeys(context: CommandContext): Promise<Given> {
  const text = decodeText(await readInputBytes(context, "-"));
  const given = !text.trim()
    ? keysInSettings(context)
    : /^\s*(export\s+)?\w+\s*=/m.test(text)
      ? withoutCalendarFile(parse(text))
      : bareKeys(text);
  if (KEYS.some((key) => given[key])) return given;
  throw new AppError(
    "invalid_request",
    "No key was given. Run this in a terminal, or pipe in lines such as ANTHROPIC_API_KEY=... and NOTION_TOKEN=...",
  );
}

function bareKeys(text: string): Given {
  const given: Given = {};
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const value = line.trim();
    if (!value) continue;
    const key = kindOfKey(value) ?? KEYS_BY_LINE[index];
    if (!key || given[key]) {
      throw new AppError("invalid_request", `Line ${index + 1} is one key too many. Write each as NAME=value.`);
    }
    given[key] = value;
  }
  return given;
}

function keysInSettings(context: CommandContext): Given {
  const { find } = gatherSettings(context);
  return withoutCalendarFile(Object.fromEntries(KEYS.map((key) => [key, find(key)?.value])));
}

/** A laptop's settings may name a calendar file. It is of no use to the stack, and must not stop the keys beside it. */
function withoutCalendarFile({ MENTOR_CALENDAR: calendar, ...others }: Given): Given {
  const isFile = calendar && keyProblem("MENTOR_CALENDAR", calendar) && Object.values(others).some(Boolean);
  return isFile ? others : { ...others, MENTOR_CALENDAR: calendar };
}

function checkKey(key: Key, value: string | undefined): void {
  const problem = value && keyProblem(key, value);
  if (!problem) return;
  throw new AppError("invalid_request", `The ${SECRETS[key].label} ${problem}. Nothing was stored; paste it again.`);
}
