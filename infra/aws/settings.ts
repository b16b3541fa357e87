import { AppError } from "../../shared/base/errors.ts";
import { loadPrompts } from "../../shared/drafting/prompts/prompts.ts";
import { readExampleStudents } from "../../shared/students/sources/example/file.ts";
import { parseNotionRoot } from "../../shared/students/sources/notion/root.ts";
import { readEnvFile } from "../../shared/wiring/env-file.ts";
import { readSettings, type Settings } from "../../shared/wiring/settings.ts";

const DEFAULT_STACK_MODEL = "claude-opus-5-5";

/** The settings that are deployed. No key is among them. */
export type StackSettings = Pick<
  Settings,
  "model" | "profile" | "timeZone" | "mentor" | "briefTime" | "promptsFolder" | "exampleData"
> & { notionRoot?: string; alarmEmail?: string };

/** Reads the settings as the `mentor` command does, and checks them so that a mistake fails the deployment and not a run. */
export function readStackSettings(env: NodeJS.ProcessEnv, cwd: string): StackSettings {
  const { modelIsSet, model, profile, timeZone, mentor, briefTime, promptsFolder, exampleData, notion } = readSettings({
    env,
    cwd,
  });
  loadPrompts(promptsFolder);
  if (exampleData) readExampleStudents(exampleData);
  if (profile === "notion" && !notion.root) {
    throw new AppError(
      "invalid_setting",
      "The notion profile needs NOTION_ROOT. Set it, or deploy with MENTOR_PROFILE=example until Notion is ready.",
    );
  }
  return {
    model: modelIsSet ? model : DEFAULT_STACK_MODEL,
    profile,
    timeZone: schedulerTimeZone(timeZone),
    mentor,
    briefTime,
    promptsFolder,
    exampleData,
    // The id alone: a link also holds the page's title.
    notionRoot: notion.root && parseNotionRoot(notion.root),
    alarmEmail: readAlarmEmail(env, cwd),
  };
}

/** Corrects the capitals in a time zone's name: JavaScript ignores case, and EventBridge Scheduler does not. */
function schedulerTimeZone(timeZone: string): string {
  const known = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  return known.toLowerCase() === timeZone.toLowerCase() || !/^[A-Z]/.test(timeZone) ? known : timeZone;
}

function readAlarmEmail(env: NodeJS.ProcessEnv, cwd: string): string | undefined {
  const email = env.MENTOR_ALARM_EMAIL?.trim() || readEnvFile(cwd).get("MENTOR_ALARM_EMAIL")?.value.trim();
  if (!email) return undefined;
  if (/^[^\s@,;]+@[^\s@,;]+\.[^\s@,;]+$/.test(email)) return email;
  throw new AppError("invalid_setting", "MENTOR_ALARM_EMAIL must be one email address.");
}
