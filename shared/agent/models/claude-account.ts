import type { APIError } from "@anthropic-ai/sdk";
import { AppError, type ErrorCode } from "../../base/errors.ts";

type AccountFault = { sign: RegExp; code: ErrorCode; message: string };

/** Most of these arrive as a plain 400, and only the wording tells them from a bad request. The first match counts. */
const ACCOUNT_FAULTS: AccountFault[] = [
  {
    sign: /credit balance is too low/i,
    code: "spend_limit",
    message:
      "The Anthropic account has no credit. Buy some under Billing in the Claude Console. A Claude subscription does not pay for the API.",
  },
  {
    sign: /specified workspace API usage limit/i,
    code: "spend_limit",
    message:
      "This key's Anthropic workspace has reached the spend limit that was set for it. Raise the workspace's limit in the Claude Console, or wait until next month.",
  },
  {
    sign: /specified API usage limit/i,
    code: "spend_limit",
    message:
      "The Anthropic account has reached the spend limit that you set. Raise it in the Claude Console, or wait until next month.",
  },
  {
    sign: /^contract_spend_limit_reached/,
    code: "spend_limit",
    message:
      "The Anthropic account has reached the spend limit of its contract. Waiting will not clear it: ask whoever manages the contract to have it raised.",
  },
  {
    sign: /^enforced_spend_limit_reached/,
    code: "spend_limit",
    message:
      "The Anthropic account has reached the monthly spend limit of its usage tier. Ask for a higher tier in the Claude Console, or wait until next month.",
  },
];

/** What is wrong with the account or its key, if that is why the request failed. None of these is worth a retry. */
export function accountError(error: APIError, status: number, hasWorkspaceId: boolean): AppError | undefined {
  if (status < 400 || status >= 500) return undefined;
  const said = `${error.errorCode} ${error.apiMessage}`;
  const fault = ACCOUNT_FAULTS.find(({ sign }) => sign.test(said));
  if (fault) return new AppError(fault.code, fault.message);
  if (status === 402) {
    return new AppError(
      "spend_limit",
      "The Anthropic account cannot be billed. Check its credit, payment details and limits in the Claude Console.",
    );
  }
  if (!/anthropic-workspace-id/i.test(said)) return undefined;
  return hasWorkspaceId
    ? new AppError(
        "invalid_setting",
        "Anthropic did not accept ANTHROPIC_WORKSPACE_ID with this key. Copy the workspace's ID from the Claude Console again, or remove the setting if the key belongs to one workspace.",
      )
    : new AppError(
        "not_configured",
        "This Anthropic key belongs to no one workspace. Set ANTHROPIC_WORKSPACE_ID to a workspace's ID from the Claude Console (a stack must then be deployed again), or create a key inside a workspace.",
      );
}
