import { homedir } from "node:os";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { readEnvFile, type SettingValue } from "./env-file.ts";

export type SettingSources = {
  flags?: { model?: string; profile?: string };
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** The home folder unless MENTOR_HOME is set. Only a real command passes it, so a test never finds the user's settings. */
  defaultHome?: string;
};

/** The settings as they were given, before any is checked. An empty value counts as unset. */
export type GivenSettings = {
  home?: string;
  /** Where `mentor init` saves. It may not exist yet. */
  settingsFile?: string;
  /** From flags, then the environment, then the `.env` of `cwd`, then the settings file. */
  find(name: string): SettingValue | undefined;
  /** From the settings file alone. */
  findSaved(name: string): SettingValue | undefined;
  findPath(name: string): string | undefined;
};

export const userDataFolder = (): string => envPaths("mentor-desk", { suffix: "" }).data;

export function gatherSettings({ flags = {}, env, cwd, defaultHome }: SettingSources): GivenSettings {
  const byFlag: Record<string, SettingValue> = {
    MENTOR_MODEL: { value: flags.model ?? "", place: "--model" },
    MENTOR_PROFILE: { value: flags.profile ?? "", place: "--profile" },
  };
  const dotenv = cwd === undefined ? undefined : readEnvFile(join(cwd, ".env"));
  const findUnsaved = (name: string): SettingValue | undefined =>
    firstSet(byFlag[name], { value: env[name] ?? "", place: name }, dotenv?.get(name));
  const pathOf = (given: SettingValue | undefined): string | undefined =>
    given && resolve(given.folder ?? cwd ?? ".", given.value.replace(/^~(?=$|[\\/])/, homedir));

  // The settings file is in the home folder, so it cannot say where that is.
  const home = pathOf(findUnsaved("MENTOR_HOME")) ?? defaultHome;
  const settingsFile = home && join(home, "settings.env");
  const saved = settingsFile ? readEnvFile(settingsFile) : undefined;
  const findSaved = (name: string): SettingValue | undefined => firstSet(saved?.get(name));
  const find = (name: string): SettingValue | undefined => findUnsaved(name) ?? findSaved(name);
  return { home, settingsFile, find, findSaved, findPath: (name) => pathOf(find(name)) };
}

function firstSet(...candidates: (SettingValue | undefined)[]): SettingValue | undefined {
  const given = candidates.find((each) => each?.value.trim());
  return given && { ...given, value: given.value.trim() };
}
