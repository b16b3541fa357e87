import type { Model } from "../agent/model.ts";
import { AppError } from "../base/errors.ts";
import { lazy } from "../base/lazy.ts";
import { isLocalModel, OFFLINE_MODEL } from "../base/names.ts";
import { shippedPath } from "../base/package-root.ts";
import { loadPrompts } from "../drafting/prompts/prompts.ts";
import type { Services } from "../runs/services.ts";
import type { RecordStore } from "../storage/records.ts";
import { readExampleStudents } from "../students/sources/example/file.ts";
import { ownStore } from "../students/sources/own/store.ts";
import type { OpenStore } from "../students/store.ts";
import type { Settings } from "./settings.ts";

/** Asked at each use, so that a rotated key takes effect. An unset one throws `not_configured`. */
export type Secrets = { anthropicKey(): Promise<string>; notionToken(): Promise<string> };

export type HostServices = Pick<
  Services,
  "records" | "traces" | "clock" | "log" | "process" | "calendar" | "notifier"
> & {
  secrets: Secrets;
  /** Holds the students of the own and example profiles: the same files as `records` on a laptop, a table of its own in AWS. */
  studentRecords: RecordStore;
};

/** The real model and student store for these settings. Each one's code is loaded only if it is used. */
export function buildServices(settings: Settings, { secrets, studentRecords, ...parts }: HostServices): Services {
  const refusedSchemas = new Set<string>();
  return {
    ...parts,
    profile: settings.profile,
    timeZone: settings.timeZone,
    mentor: settings.mentor,
    hasBackups: settings.profile !== "notion" && studentRecords !== parts.records,
    prompts: loadPrompts(settings.promptsFolder),
    modelId: settings.model,
    model: () => buildModel(settings, secrets, refusedSchemas),
    openStore:
      settings.profile === "notion"
        ? openNotion(settings, secrets, parts)
        : openOwn(settings, { ...parts, studentRecords }),
  };
}

async function buildModel(
  { model: id, anthropic, localUrl }: Settings,
  secrets: Secrets,
  refusedSchemas: Set<string>,
): Promise<Model> {
  if (id === OFFLINE_MODEL) return (await import("../offline/model.ts")).offlineModel;
  if (isLocalModel(id)) return (await import("../agent/models/local/model.ts")).localModel({ id, url: localUrl });
  const [apiKey, { claudeModel }] = await Promise.all([secrets.anthropicKey(), import("../agent/models/claude.ts")]);
  return claudeModel({ ...anthropic, id, apiKey, refusedSchemas });
}

/** The file is read for each run, so that a running server sees an edit. */
function openOwn(
  { profile, exampleData, mentor }: Settings,
  { records, studentRecords, clock }: Pick<HostServices, "records" | "studentRecords" | "clock">,
): OpenStore {
  return async ({ writeUntil }) =>
    ownStore({
      writeUntil,
      records: studentRecords,
      legacyRecords: records,
      clock,
      mentorNames: mentor.names,
      fileStudents: readExampleStudents(exampleData ?? shippedPath("example-data", "students.json")),
      hideFileStudents: profile === "own",
    });
}

function openNotion(
  { notion, timeZone, mentor }: Settings,
  secrets: Secrets,
  { clock, records }: Pick<Services, "clock" | "records">,
): OpenStore {
  // One for the process, so that all its runs share Notion's rate limit.
  const opener = lazy(async () => {
    if (!notion.root) {
      throw new AppError(
        "not_configured",
        "NOTION_ROOT is not set. Set it to the link of the Notion page or database that holds your students.",
      );
    }
    const { notionStore } = await import("../students/sources/notion/store.ts");
    return notionStore({
      token: secrets.notionToken,
      root: notion.root,
      baseUrl: notion.baseUrl,
      timeZone,
      clock,
      records,
      mentorNames: mentor.names,
    });
  });
  return async (use) => (await opener())(use);
}
