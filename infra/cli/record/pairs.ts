import { AppError } from "../../../shared/base/errors.ts";

/** Arguments such as `rate=35`, split at the first `=`. `shape` names the two sides, such as `FIELD=VALUE`. */
export function readPairs(pairs: readonly string[], shape: string): Record<string, string> {
  const values = new Map<string, string>();
  for (const pair of pairs) {
    const at = pair.indexOf("=");
    if (at < 1) {
      throw new AppError(
        "invalid_request",
        `"${pair.slice(0, 60)}" is not of the form ${shape}. If it belongs to the word before it, put quotes around both.`,
      );
    }
    const name = pair.slice(0, at);
    if (values.has(name)) throw new AppError("invalid_request", `"${name.slice(0, 60)}" is given twice. Give it once.`);
    values.set(name, pair.slice(at + 1));
  }
  return Object.fromEntries(values);
}
