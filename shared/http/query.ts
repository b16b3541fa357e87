import * as z from "zod";
import { AppError } from "../base/errors.ts";

/** Each parameter's description says what it takes: errors and the API's description both quote it. */
export type QuerySchema = z.ZodObject<Record<string, z.ZodType>>;

/** An empty parameter counts as absent. An unknown one is refused: a misspelt filter would list everything. */
export function readQuery<Schema extends QuerySchema>(schema: Schema, url: URL): z.output<Schema> {
  const invalid = (message: string): AppError => new AppError("invalid_request", message);
  const known = Object.keys(schema.shape);
  const given: Record<string, string> = {};
  for (const [name, value] of url.searchParams) {
    if (!known.includes(name)) {
      const instead = known.length > 0 ? `The parameters are: ${known.join(", ")}` : "This route takes none";
      throw invalid(`There is no query parameter "${name.slice(0, 60)}". ${instead}.`);
    }
    if (name in given) throw invalid(`?${name}= is given twice. Give it once.`);
    if (value.trim()) given[name] = value.trim();
  }
  const parsed = z.safeParse(schema, given);
  if (parsed.success) return parsed.data;
  const name = String(parsed.error.issues[0]?.path[0]);
  throw invalid(`?${name}= is not valid. It takes: ${schema.shape[name]?.description}`);
}
