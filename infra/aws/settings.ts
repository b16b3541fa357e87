import { AppError } from "../../shared/base/errors.ts";
import { isLocalModel } from "../../shared/base/names.ts";
import { loadPrompts } from "../../shared/drafting/prompts/prompts.ts";
import { readExampleStudents } from "../../shared/students/sources/example/file.ts";
import { parseNotionRoot } from "../../shared/students/sources/notion/root.ts";
import { gatherSettings, type SettingSources } from "../../shared/wiring/setting-sources.ts";
import { DEFAULT_CLAUDE_MODEL, readSettings, type Settings } from "../../shared/wiring/settings.ts";

/** The settings that are deployed. No key is among them. */
export type StackSettings = Pick<
  Settings,
  "model" | "profile" | "timeZone" | "mentor" | "briefTime" | "promptsFolder" | "exampleData"
> & { notionRoot?: string; workspaceId?: string; alarmEmail?: string };

/** Reads the settings as the `mentor` command does, and checks them so that a mistake fails the deployment and not a run. */
export function readStackSettings(sources: SettingSources): StackSettings {
  const { model, anthropic, profile, timeZone, mentor, briefTime, promptsFolder, exampleData, notion } = readSettings(
    sources,
    DEFAULT_CLAUDE_MODEL,
  );
  if (isLocalModel(model)) {
    throw new AppError(
      "invalid_setting",
      `The stack cannot reach a local model. Deploy with MENTOR_MODEL=${DEFAULT_CLAUDE_MODEL}, which sends transcripts to Anthropic, or run mentor serve beside the model.`,
    );
  }
  loadPrompts(promptsFolder);
  if (exampleData) readExampleStudents(exampleData);
  if (profile === "notion" && !notion.root) {
    throw new AppError(
      "invalid_setting",
      "The notion profile needs NOTION_ROOT. Set it, or deploy with MENTOR_PROFILE=example until Notion is ready.",
    );
  }
  return {
    model,
    workspaceId: anthropic.workspaceId,
    profile,
    timeZone: schedulerTimeZone(timeZone),
    mentor,
    briefTime,
    promptsFolder,
    exampleData,
    // The id alone: a link also holds the page's title.
    notionRoot: notion.root && parseNotionRoot(notion.root),
    alarmEmail: readAlarmEmail(sources),
  };
}

/** Corrects the capitals in a time zone's name: JavaScript ignores case, and EventBridge Scheduler does not. */
function schedulerTimeZone(timeZone: string): string {
  const known = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  return known.toLowerCase() === timeZone.toLowerCase() || !/^[A-Z]/.test(timeZone) ? known : timeZone;
}

function readAlarmEmail(sources: SettingSources): string | undefined {
  const email = gatherSettings(sources).find("MENTOR_ALARM_EMAIL")?.value;
  if (!email) return undefined;
  if (/^[^\s@,;]+@[^\s@,;]+\.[^\s@,;]+$/.test(email)) return email;
  throw new AppError("invalid_setting", "MENTOR_ALARM_EMAIL must be one email address.");
}
