import { AppError, type Notice } from "../base/errors.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { changeRun, retryWrite, runsOf } from "./run-store.ts";
import type { Services } from "./services.ts";

/**
 * Call after any change to a student's record. It marks their briefs, including one that is being drafted now.
 * The change itself has been made, so a failure here is returned as a warning.
 */
export async function markBriefsOutOfDate(services: Services, studentId: string): Promise<Notice[]> {
  try {
    await retryWrite(services, async () => {
      for await (const { id, workflow, status, outOfDate } of runsOf(services, studentId)) {
        if (WORKFLOW_BY_NAME[workflow].takesTranscript || outOfDate || status === "queued" || status === "failed")
          continue;
        await changeRun(services, id, (run) => ({ ...run, outOfDate: true }));
      }
    });
    return [];
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const message = `This is saved, but earlier briefs could not be marked as out of date. ${error.message}`;
    return [{ code: "briefs_not_marked", message }];
  }
}
