import * as z from "zod";
import { AppError, hasCode } from "../base/errors.ts";
import { STUDENT_ID } from "../base/id-patterns.ts";

// The operations also take names, and their errors quote what was sought. A URL takes only ids, and is never quoted.

const NOT_FOUND = {
  student: "No student has the ID in this URL. A URL takes an ID from /v1/students, and never a name.",
  session: "No session has the id in this URL. A student's sessions are in /v1/students/{id}.",
  item: "No item has the id in this URL. The open ones are in /v1/items.",
};

/** Any text is accepted, so that a malformed id gets the same 404 as an unknown one. */
export const idParams = (description: string) => z.object({ id: z.string().describe(description) });

/** Runs `work` on an id that came in a URL. A filter that was not given is undefined. */
export async function withUrlId<Id extends string | undefined, Result>(
  kind: keyof typeof NOT_FOUND,
  id: Id,
  work: (id: Id) => Promise<Result>,
): Promise<Result> {
  const notFound = new AppError(`${kind}_not_found`, NOT_FOUND[kind]);
  if (kind === "student" && id !== undefined && !STUDENT_ID.test(id)) throw notFound;
  return work(id).catch((error: unknown) => {
    throw id !== undefined && hasCode(error, notFound.code) ? notFound : error;
  });
}
