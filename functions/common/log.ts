import { createLog, type Log } from "../../shared/base/log.ts";

/** Lambda sends standard output to the function's log group. */
export const log: Log = createLog((text) => process.stdout.write(text));
