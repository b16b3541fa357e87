import * as z from "zod";
import { AppError } from "../../base/errors.ts";

/** Each parameter's description says what it takes. Error messages and `/openapi.json` both quote it. */
type QueryShape = Record<string, z.ZodType>;

/** An empty parameter counts as absent. An unknown one is refused, since a misspelt filter would list everything. */
export const querySchema = (parameters: QueryShape): z.ZodPipe =>
  z.preprocess<unknown, z.ZodType, Record<string, string | string[]>>(
    (query) => Object.fromEntries(Object.entries(query).map(([name, given]) => [name, withoutEmpty(given)])),
    z.strictObject(parameters),
  );

/** A repeated parameter stays a list, which its schema then refuses. */
function withoutEmpty(given: string | string[]): string | string[] | undefined {
  const values = [given].flat().flatMap((value) => value.trim() || []);
  return values.length > 1 ? values : values[0];
}

/** Unlike `z.coerce.number()` this refuses `null`, which `/openapi.json` would otherwise list as a valid value. */
export const numberParameter = (number: z.ZodNumber) =>
  z.preprocess((value) => (typeof value === "string" ? Number(value) : value), number);

/** For a change, where `?dryRun=` or `?revision=` in the wrong place must not be ignored. */
export const NO_QUERY = z.object({});

export const booleanParameter = z.enum(["true", "false"]).transform((word) => word === "true");

/** Zod's own messages can quote the value, so they are not used. */
export function invalidQuery(
  { issues }: z.ZodError,
  parameters: QueryShape,
  query: Record<string, string[]>,
): AppError {
  const invalid = (message: string): AppError => new AppError("invalid_request", message);
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys")?.keys[0];
  if (unknown !== undefined) {
    const known = Object.keys(parameters).join(", ");
    const choices = known ? `The parameters are: ${known}.` : "This route takes none.";
    return invalid(`There is no query parameter "${unknown.slice(0, 60)}". ${choices}`);
  }
  const name = String(issues[0]?.path[0]);
  return Array.isArray(withoutEmpty(query[name] ?? []))
    ? invalid(`?${name}= is given twice. Give it once.`)
    : invalid(`?${name}= is not valid. It takes: ${parameters[name]?.description}`);
}
