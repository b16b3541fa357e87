import { toAppError } from "../../../shared/base/errors.ts";
import { readForRun } from "../../../shared/transcript/read.ts";

/** The code with which a run's upload is refused, if it is. */
export function refusalOf(upload: Uint8Array): string | undefined {
  try {
    readForRun(upload);
    return undefined;
  } catch (error) {
    return toAppError(error).code;
  }
}
