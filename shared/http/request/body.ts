import type { RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import { decodeText } from "../../base/decode.ts";
import { AppError } from "../../base/errors.ts";
import { type FieldsSchema, readFields } from "../../base/request-fields.ts";
import { isFormPost, MULTIPART, readForm, URL_ENCODED } from "./form.ts";
import { mediaTypeOf, readBytes } from "./raw-body.ts";

type Shape = Record<string, z.ZodType>;

const BOOLEAN_WORDS = new Map([
  ...["on", "true", "yes", "1"].map((word) => [word, true] as const),
  ...["off", "false", "no", "0"].map((word) => [word, false] as const),
]);

const invalid = (message: string): AppError => new AppError("invalid_request", message);

/**
 * Validates a JSON or form body against one schema. Hono's body validators do not fit: they refuse an empty JSON
 * body, decode every text as UTF-8 and have no size limit.
 */
export async function readBody<Body>(request: Request, schema: FieldsSchema<Body>): Promise<Body> {
  const fields = isFormPost(request)
    ? await formFields(await readForm(request), schema.shape)
    : await jsonFields(request, schema.shape);
  return readFields(schema, fields);
}

/** The OpenAPI description of what `readBody` accepts for this schema. */
export function describeBody({ shape }: z.ZodObject): NonNullable<RouteConfig["request"]>["body"] {
  const content = (file: z.ZodString, extraFields: Shape) => {
    const fields = Object.entries(shape).map(([name, field]) => {
      if (kindOf(field) !== "file") return [name, field];
      const described = file.meta({ ...file.meta(), description: unwrap(field)?.description });
      return [name, field instanceof z.ZodOptional ? described.optional() : described];
    });
    return { schema: z.strictObject({ ...Object.fromEntries(fields), ...extraFields }) };
  };
  const token = z.string().describe("For a plain HTML form, in place of the Authorization header.").optional();
  return {
    required: !z.object(shape).safeParse({}).success,
    content: {
      "application/json": content(z.string(), {}),
      [URL_ENCODED]: content(z.string(), { token }),
      [MULTIPART]: content(z.string().meta({ format: "binary" }), { token }),
    },
  };
}

const unwrap = (field: z.ZodType | undefined): z.ZodType | undefined =>
  field instanceof z.ZodOptional && field.def.innerType instanceof z.ZodType ? field.def.innerType : field;

/** A form has only text and files, so a field's schema decides what its value is converted to. */
function kindOf(field: z.ZodType | undefined): "boolean" | "list" | "file" | "text" {
  const schema = unwrap(field);
  if (schema instanceof z.ZodBoolean) return "boolean";
  if (schema instanceof z.ZodArray) return "list";
  return schema instanceof z.ZodUnion && schema.safeParse(new Uint8Array()).success ? "file" : "text";
}

/** An empty body has no fields, `null` counts as absent, and one string counts as a list of one. */
async function jsonFields(request: Request, shape: Shape): Promise<unknown> {
  const bytes = await readBytes(request);
  if (bytes.length === 0) return {};
  if (!/^application\/(.+\+)?json$/.test(mediaTypeOf(request))) {
    throw new AppError(
      "unsupported_format",
      `The body's type is not supported. Set Content-Type to application/json, ${URL_ENCODED} or ${MULTIPART}.`,
    );
  }
  const json = parseJson(bytes);
  if (typeof json !== "object" || json === null || Array.isArray(json)) return json;
  const given = Object.entries(json).filter(([, value]) => value !== null);
  return Object.fromEntries(
    given.map(([name, value]) => [name, typeof value === "string" && kindOf(shape[name]) === "list" ? [value] : value]),
  );
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw invalid("The body is not valid JSON in UTF-8. Check its quotes and commas, or send a form.");
  }
}

/** A browser sends every input, filled in or not, so an empty one counts as absent. */
async function formFields(form: FormData, shape: Shape): Promise<Record<string, unknown>> {
  const values = new Map<string, unknown>();
  const lists = new Map<string, unknown[]>();
  for (const [name, part] of form) {
    if (name === "token" || (typeof part === "string" ? part.trim() === "" : part.size === 0)) continue;
    if (values.has(name)) throw invalid(`"${name.slice(0, 60)}" was sent twice. Send one value, as text or as a file.`);
    const kind = kindOf(shape[name]);
    const value = await formValue(part, kind);
    const list = lists.get(name);
    if (list) list.push(value);
    else if (kind === "list") lists.set(name, [value]);
    else values.set(name, value);
  }
  return Object.fromEntries([...values, ...lists]);
}

async function formValue(part: string | Blob, kind: ReturnType<typeof kindOf>): Promise<unknown> {
  if (typeof part === "string") return kind === "boolean" ? (BOOLEAN_WORDS.get(part.toLowerCase()) ?? part) : part;
  const bytes = new Uint8Array(await part.arrayBuffer());
  return kind === "file" ? bytes : formValue(decodeText(bytes), kind);
}
