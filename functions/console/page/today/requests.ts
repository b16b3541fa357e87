import type { SkipRequest } from "../../../../shared/practice/week/change.ts";
import type { BookedSession, Owed, Week, WeekSession } from "../../../../shared/practice/week/view.ts";
import { call } from "../client/api.ts";

export type { BookedSession, Owed, Week, WeekSession };

export const getWeek = (date: string | undefined, signal: AbortSignal): Promise<Week> =>
  call("week", { query: { date }, signal });

export const skipSessions = (body: SkipRequest): Promise<unknown> => call("week/skips", { method: "POST", body });

export const setDismissed = (id: string, student: string | undefined, dismissed: boolean): Promise<unknown> =>
  call(`week/owed/${id}`, { method: "PATCH", body: { dismissed, student } });

export const setDone = (id: string, student: string | undefined, done: boolean): Promise<unknown> =>
  call(`items/${id}`, { method: "PATCH", body: { status: done ? "done" : "open", student } });
