import type { Recap } from "../../../../shared/practice/recap/recap.ts";
import type { AmendRequest } from "../../../../shared/practice/sessions/amend.ts";
import type { SessionDetails } from "../../../../shared/practice/sessions/details.ts";
import type { ChangedSession } from "../../../../shared/practice/sessions/find.ts";
import type { WithdrawalPlan } from "../../../../shared/practice/sessions/withdraw.ts";
import type { SessionView } from "../../../../shared/practice/views.ts";
import { call } from "../client/api.ts";

export type { AmendRequest, ChangedSession, Recap, SessionDetails, SessionView };

const sessionPath = (id: string): string => `sessions/${encodeURIComponent(id)}`;

export const getSession = (id: string, signal?: AbortSignal): Promise<SessionDetails> =>
  call(sessionPath(id), { signal });

export const getRecap = (id: string, signal: AbortSignal): Promise<Recap> =>
  call(`${sessionPath(id)}/recap`, { signal });

export const amendSession = (id: string, body: AmendRequest): Promise<ChangedSession> =>
  call(sessionPath(id), { method: "PATCH", body });

export const moveSession = ({ id, revision }: SessionView, student: string): Promise<ChangedSession> =>
  call(`${sessionPath(id)}/move`, { method: "POST", body: { student, revision } });

export const getWithdrawalPlan = (id: string, signal: AbortSignal): Promise<WithdrawalPlan> =>
  call(`${sessionPath(id)}/withdrawal-plan`, { signal });

export const withdrawSession = ({ id, revision }: SessionView): Promise<ChangedSession> =>
  call(sessionPath(id), { method: "DELETE", query: { revision } });
