import { AppError } from "../base/errors.ts";
import { feedAddress, isCalendarOff } from "../students/calendar/address.ts";
import { type Feed, feedAt, feedInFile } from "../students/calendar/feed.ts";
import type { SettingValue } from "./env-file.ts";
import type { Settings } from "./settings.ts";

/** `path` is the value taken as a file's. */
export function readCalendarSetting(given: SettingValue | undefined, path?: string): Settings["calendar"] {
  if (!given || isCalendarOff(given.value)) return undefined;
  const address = feedAddress(given.value);
  if (address) return { address };
  if (path && !given.value.includes("://")) return { file: path };
  throw new AppError(
    "invalid_setting",
    `${given.place} must be an address that starts with https:// or webcal://, or the path of an .ics file.`,
  );
}

export async function openFeed(setting: Settings["calendar"]): Promise<Feed | undefined> {
  return setting && ("address" in setting ? feedAt(setting.address) : feedInFile(setting.file));
}
