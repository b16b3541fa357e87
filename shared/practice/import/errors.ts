import { AppError } from "../../base/errors.ts";

/** `problem` continues the sentence "Line 4 ...". */
export const badLine = (line: number, problem: string): AppError =>
  new AppError("invalid_request", `Line ${line} ${problem}`);

/** Adds a cell's place to any error from reading it. */
export function inCell<Value>(line: number, heading: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    throw new AppError(error.code, `Line ${line}, column ${quote(heading)}: ${error.message}`);
  }
}

export const quote = (text: string): string => `"${text.slice(0, 60)}"`;
