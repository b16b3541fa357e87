import { plural } from "../../../shared/base/text.ts";
import type { Settings } from "../../../shared/wiring/settings.ts";
import { listFiles } from "../../local/watch/files.ts";
import { type Check, failed, ok, warning } from "./check.ts";

const SUBJECT = "watched folder";

export async function checkWatchedFolder({ watch, home, mentor }: Settings): Promise<Check[]> {
  if (!watch) return [];
  try {
    const files = plural((await listFiles(watch, home)).length, "file");
    const found = ok(SUBJECT, `${watch} holds ${files}. mentor serve takes those that came after it first watched it.`);
    const advice = "Set MENTOR_NAME to your name, so that you are never taken for a student who shares it.";
    return mentor.names.length > 0 ? [found] : [found, warning(SUBJECT, "mentor_unnamed", advice)];
  } catch (error) {
    return [failed(SUBJECT, error)];
  }
}
