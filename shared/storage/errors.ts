import { AppError, systemCodeOf } from "../base/errors.ts";

const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];
const NO_ACCESS = ["EACCES", "EPERM", "EROFS", "ENOTDIR", "EEXIST", "EISDIR"];

/** What a failed file operation under `home` means to the user. */
export function fileError(error: unknown, home: string): AppError {
  if (error instanceof AppError) return error;
  const code = systemCodeOf(error) ?? "unknown cause";
  if (NO_ROOM.includes(code)) {
    return new AppError("storage_full", `The disk that holds ${home} is full. Free some space and try again.`);
  }
  if (NO_ACCESS.includes(code)) {
    return new AppError("storage_denied", `Cannot use ${home} (${code}). Set MENTOR_HOME to a folder that you own.`);
  }
  return new AppError("storage_unavailable", `Could not read or write in ${home} (${code}). Try again.`);
}

const AWS_REFUSAL =
  /^(AccessDenied|UnrecognizedClient|InvalidSignature|InvalidClientTokenId|ExpiredToken|CredentialsProviderError)/;

/** True when AWS would refuse the same call again: no credentials, bad ones, or no permission. */
export const isAwsRefusal = (error: unknown): boolean => error instanceof Error && AWS_REFUSAL.test(error.name);

/** The AWS SDK throws a plain `Error` for this. */
export const isRegionMissing = (error: unknown): boolean =>
  error instanceof Error && error.message.startsWith("Region is missing");

/** What a failed DynamoDB call means to the user. The SDK's own message is dropped: it can quote an item. */
export function tableError(error: unknown, table: string): AppError {
  if (error instanceof AppError) return error;
  const name = error instanceof Error ? error.name : "";
  if (isRegionMissing(error)) {
    return new AppError("invalid_setting", `No AWS region is set for the table ${table}. Set AWS_REGION.`);
  }
  if (name === "ResourceNotFoundException" || name === "ValidationException") {
    return new AppError(
      "invalid_setting",
      `DynamoDB has no table ${table} with the expected keys. Check AWS_REGION, and compare MENTOR_RUNS_TABLE, MENTOR_STUDENTS_TABLE and MENTOR_TRACES_TABLE with the stack's outputs. If it has no StudentsTable, run \`npx cdk deploy\` again.`,
    );
  }
  if (isAwsRefusal(error)) {
    return new AppError("storage_denied", `AWS refused access to the table ${table}. Check your AWS credentials.`);
  }
  return new AppError("storage_unavailable", `DynamoDB did not answer for the table ${table}. Try again.`);
}
