import type { Clock } from "../../../base/clock.ts";
import { hasCode } from "../../../base/errors.ts";
import type { RecordStore } from "../../../storage/records.ts";
import type { OpenStore, StudentStore } from "../../store.ts";
import { connect } from "./connection.ts";
import { createRateLimiter } from "./rate-limiter.ts";
import { readKeptTranscript } from "./read-transcript.ts";
import { createReader } from "./reader.ts";
import { parseNotionRoot } from "./root.ts";
import { requireUpdateCapability } from "./sessions/edit-blocks.ts";
import { notionSessions } from "./sessions/index.ts";
import { pageIndex } from "./sessions/page-index.ts";
import { sessionIdOfPage } from "./sessions/read-page.ts";
import { type NotionStudents, notionStudents } from "./students/index.ts";

export type NotionOptions = {
  token: () => Promise<string>;
  root: string;
  baseUrl?: string;
  timeZone: string;
  clock: Clock;
  fetch?: typeof fetch;
  /** Holds the index of what has been read. Nothing is lost with it. */
  records: RecordStore;
  mentorNames: readonly string[];
};

export type NotionStore = StudentStore & Pick<NotionStudents, "unused">;

export const isNotionStore = (store: StudentStore): store is NotionStore => "unused" in store;

/** Call once per process, so that all its runs share one rate limit. */
export function notionStore({ token, root, timeZone, records, mentorNames, ...transport }: NotionOptions): OpenStore {
  const { clock } = transport;
  const rootId = parseNotionRoot(root);
  const rateLimiter = createRateLimiter(clock);
  const index = pageIndex(records, clock);

  return async (use): Promise<NotionStore> => {
    const connection = connect({ ...transport, ...use, rateLimiter, token: await token() });
    let cached = createReader(connection);
    const reader = () => cached;
    const clear = (): void => {
      cached = createReader(connection);
    };
    const shared = { connection, clock, timeZone };
    const { ofStudent, ...students } = notionStudents({ ...shared, rootId, records, reader, afterWrite: clear });
    return {
      ...students,
      ...notionSessions({ ...shared, mentorNames, index }, { reader, clear, ofStudent }),
      // A page that is in the trash or hidden cannot be updated either, and that is no reason to stop.
      assertCanErase: ({ recordId }) =>
        requireUpdateCapability(connection, recordId).catch((error: unknown) => {
          if (!hasCode(error, "notion_rejected") && !hasCode(error, "notion_not_shared")) throw error;
        }),
      async eraseStudent(student) {
        await index.erase(student.id, student.recordId);
        const remains = await students.eraseStudent(student);
        // Until the page was in the trash, a reader could fill the index again.
        await index.erase(student.id, student.recordId);
        return remains;
      },
      async erased(id) {
        const recordId = await index.erasing(id);
        return recordId === undefined ? undefined : { id, recordId, name: id };
      },
      keptTranscript: (student, when, options) => readKeptTranscript(reader(), student, { when, timeZone, ...options }),
      wasSeenWith: async (student, id) =>
        (await index.load(student.id)).keys.some((key) => sessionIdOfPage(key) === id),
    };
  };
}
